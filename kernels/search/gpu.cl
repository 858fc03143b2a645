// With groups of more than one work-item the search has barriers, and is built as the other files here are.
#include "search/any.cl"
