// An offset in a view. The second value is only for kernels that follow its rows.
#define vl_row_offset(offset, left) ((void)(left), (offset))
