/* containers.h: stb_ds, for hash maps and for arrays that are freed before their arena. */
#ifndef MT_CONTAINERS_H
#define MT_CONTAINERS_H
#include <stb/stb_ds.h>
#endif
