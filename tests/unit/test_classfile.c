#include "base/files.h"
#include "classfile/manifest.h"
#include "classfile/smap.h"
#include "harness.h"

#include <minizip/zip.h>

static mt_error err;

static mt_bytes samples(void) {
    mt_bytes bytes;
    ck_assert(mt_read_file(&bytes, test_arena, "build/tests/samples/Samples.class", MT_LARGEST_CLASS, &err));
    return bytes;
}

TEST(a_class_gives_its_names_members_and_lines) {
    const mt_class *cls;
    ck_assert(mt_class_read(&cls, test_arena, samples(), "Samples.class", &err));
    ck_assert_str_eq(cls->name, "Samples");
    ck_assert_str_eq(cls->source_file, "Samples.java");
    const mt_code *sum = mt_find_member(cls->methods, "sum", "(II)I")->code;
    ck_assert_uint_eq(sum->count, 4);
    ck_assert_int_eq(sum->instructions[1].op, OP_ILOAD);
    ck_assert_str_eq(mt_find_variable(sum, sum->instructions[1].local, 1)->name->name, "b");
    ck_assert_uint_gt(sum->instructions[2].line, 0);
}

TEST(a_truncated_class_is_refused_wherever_it_ends) {
    mt_bytes whole = samples();
    for (size_t size = 0; size < whole.size; size += 1 + size / 50) {
        mt_arena *arena = mt_arena_new();
        const mt_class *cls;
        mt_bytes part = {(const uint8_t *)mt_copy(arena, whole.data, size), size};
        ck_assert(!mt_class_read(&cls, arena, part, "Cut.class", &err));
        ck_assert_int_eq(err.status, MT_BAD_INPUT);
        ck_assert_contains(err.message, "Cut.class is not a valid class file: it is truncated");
        mt_arena_free(arena);
    }
}

TEST(a_class_from_a_newer_java_is_refused_with_a_cure) {
    mt_bytes bytes = samples();
    const mt_class *cls;
    ((uint8_t *)bytes.data)[7] = 44 + MT_NEWEST_JAVA;
    ck_assert(mt_class_read(&cls, test_arena, bytes, "New.class", &err));
    ((uint8_t *)bytes.data)[7]++;
    ck_assert(!mt_class_read(&cls, test_arena, bytes, "New.class", &err));
    ck_assert_int_eq(err.status, MT_UNSUPPORTED);
    ck_assert_contains(err.message, "--release 25");
}

static const char *const spellings[][2] = {
    {"fl\xC3\xA4"
     "che",
     "fl\xC3\xA4"
     "che"},
    {"\xED\xA0\xB5\xED\xB1\x93", "\xF0\x9D\x91\x93"},
    {"\xC0\x80\xC0\x80", "\xEF\xBF\xBD\xEF\xBF\xBD"},
    {"\xED\xA0\xB5x", "\xEF\xBF\xBDx"},
};
TEST_EACH(modified_utf8_becomes_standard, spellings) {
    ck_assert_str_eq(mt_to_utf8(test_arena, spellings[_i][0]), spellings[_i][1]);
}

static const char *const malformed[] = {"", "(", "()", "(V)V", "(L;)V", "(Lx)V", "([)V", "()II", "I"};
TEST_EACH(malformed_descriptors_are_told, malformed) {
    ck_assert(!mt_is_method_descriptor(malformed[_i]));
    ck_assert(mt_is_method_descriptor("(I[[La/B;J)[D"));
}

TEST(inlined_lines_map_to_their_declaration_and_their_call) {
    static const char text[] = "SMAP\nP.kt\nKotlin\n*S Kotlin\n*F\n+ 1 P.kt\nshop/PKt\n+ 2 Fees.kt\nfee/FeesKt\n*L\n"
                               "1#1,20:1\n7#2,2:21\n9#3:23\n*S KotlinDebug\n*F\n+ 1 P.kt\nshop/PKt\n*L\n5#1:21,2\n*E\n";
    mt_attribute attribute = {"SourceDebugExtension", {(const uint8_t *)text, sizeof text - 1}};
    mt_smap smap = mt_smap_of(test_arena, &(mt_class){.attributes = {&attribute, 1, 1}});
    uint32_t line = 0;
    ck_assert_str_eq(mt_map_line(smap.declarations, 22, &line)->file, "fee/Fees.kt");
    ck_assert_uint_eq(line, 8);
    ck_assert_str_eq(mt_map_line(smap.calls, 22, &line)->file, "shop/P.kt");
    ck_assert_uint_eq(line, 5);
    ck_assert_ptr_null(mt_map_line(smap.declarations, 23, &line));
}

/* A jar of one file that holds this many zeroes. */
static mt_bytes jar_of_zeroes(size_t size) {
    static const char zeroes[1 << 16];
    const char *path = mt_format(test_arena, "%s/a.jar", test_directory());
    zipFile zip = zipOpen64(path, APPEND_STATUS_CREATE);
    zipOpenNewFileInZip(zip, "zeroes", nullptr, nullptr, 0, nullptr, 0, nullptr, Z_DEFLATED, Z_DEFAULT_COMPRESSION);
    for (size_t written = 0; written < size; written += sizeof zeroes)
        zipWriteInFileInZip(zip, zeroes, sizeof zeroes);
    zipClose(zip, nullptr);
    mt_bytes jar;
    ck_assert(mt_read_file(&jar, test_arena, path, SIZE_MAX, &err));
    return jar;
}

TEST(a_damaged_jar_is_refused) {
    mt_bytes jar = jar_of_zeroes(1 << 16);
    mt_archive archive;
    ck_assert(mt_jar_read(&archive, test_arena, jar, "a.jar", &err));
    ck_assert_uint_eq(archive.files.items[0].bytes.size, 1 << 16);
    for (size_t size = 0; size < jar.size; size++) {
        ck_assert(!mt_jar_read(&archive, test_arena, (mt_bytes){jar.data, size}, "a.jar", &err));
        ck_assert_contains(err.message, "a.jar is not a valid jar");
    }
    ((uint8_t *)jar.data)[strlen("zeroes") + 30] |= 6; /* after the header, a block of no known type */
    ck_assert(!mt_jar_read(&archive, test_arena, jar, "a.jar", &err));
    ck_assert_contains(err.message, "zeroes cannot be unpacked");
}

TEST(a_zip_bomb_is_refused_unopened) {
    mt_archive archive;
    ck_assert(!mt_jar_read(&archive, test_arena, jar_of_zeroes(96 << 20), "bomb.jar", &err));
    ck_assert_int_eq(err.status, MT_UNSUPPORTED);
    ck_assert_contains(err.message, "bomb.jar unpacks to more than the limit");
}

static const char *const manifests[][2] = {
    {"A: b\nclass-path: x.jar ../y/\nC: d\n", "A: b\nClass-Path: file:/copy/x.jar file:/y/\r\nC: d\n"},
    {"Class-Path: a%20\r\n b.jar  http://h/z.jar", "Class-Path: file:/lib/a%20b.jar http://h/z.jar\r\n"},
    {"A: b\n\nName: n\nClass-Path: x.jar\n", "A: b\n\nName: n\nClass-Path: x.jar\n"},
};
TEST_EACH(a_manifest_names_its_neighbours_from_anywhere, manifests) {
    const char *original = "/lib/x.jar", *copy = "/copy/x.jar", *text = manifests[_i][0];
    mt_bytes moved = mt_relocate_manifest(test_arena, &(mt_archive){.path = "/lib/app.jar"},
                                          (mt_bytes){(const uint8_t *)text, strlen(text)},
                                          (mt_strings){&original, 1, 1}, (mt_strings){&copy, 1, 1});
    ck_assert_str_eq(mt_copy(test_arena, moved.data, moved.size), manifests[_i][1]);
}
