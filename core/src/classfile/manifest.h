/* manifest.h: the Class-Path of a jar's manifest, whose URLs are relative to the jar and so break in a copy. */
#ifndef MT_MANIFEST_H
#define MT_MANIFEST_H
#include "classfile/archive.h"

/* The jar's manifest if it has a Class-Path, else nullptr. */
const mt_archive_file *mt_manifest_with_class_path(mt_arena *arena, const mt_archive *jar);

/* That manifest with absolute URLs. One that names a path of `originals` names the same item of `copies` instead. */
mt_bytes mt_relocate_manifest(mt_arena *arena, const mt_archive *jar, mt_bytes manifest, mt_strings originals,
                              mt_strings copies);
#endif
