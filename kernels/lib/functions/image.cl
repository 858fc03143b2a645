// The pixels of an image object, by their positions in row-major order. No sampler takes part: its linear filter has
// no fixed precision, and it rounds a position that lies halfway as it likes.
#ifdef cl_khr_3d_image_writes
#pragma OPENCL EXTENSION cl_khr_3d_image_writes : enable
#endif

VL_INLINE int2 vl_image_place2(uint position, int2 size) {
  return (int2)((int)(position % (uint)size.x), (int)(position / (uint)size.x));
}

VL_INLINE int4 vl_image_place3(uint position, int4 size) {
  const int2 in_rows = vl_image_place2(position, size.xy);
  return (int4)(in_rows.x, vl_image_place2((uint)in_rows.y, size.yz), 0);
}

#define vl_image_read(function, axes, image, position) \
  function(image, vl_image_place##axes((uint)(position), get_image_dim(image)))
#define vl_image_write(function, axes, image, position, value) \
  function(image, vl_image_place##axes((uint)(position), get_image_dim(image)), value)
