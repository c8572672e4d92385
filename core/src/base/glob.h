/* glob.h: patterns over dotted names such as "com.shop.Cart$Line". */
#ifndef MT_GLOB_H
#define MT_GLOB_H

/* `**` matches anything, `*` anything but a dot, and `?` one byte that is no dot. */
bool mt_glob_matches(const char *glob, const char *name);
/* Whether the glob names this class or one that it is nested in. */
bool mt_glob_matches_class(const char *glob, const char *class_name);
/* For "Class" or "Class#method". */
bool mt_glob_matches_member(const char *glob, const char *class_name, const char *method);
#endif
