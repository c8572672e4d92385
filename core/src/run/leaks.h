/* leaks.h: a unit is *exposed* if it reads a static field or a setting of the JDK that another unit leaves changed, and
 * a warm worker may hold another value there than the build's order gives it. */
#ifndef MT_LEAKS_H
#define MT_LEAKS_H
#include "run/record.h"

void mt_find_exposed(mt_session *session, const mt_recording *recording);
#endif
