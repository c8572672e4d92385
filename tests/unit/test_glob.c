#include "harness.h"

#include "base/glob.h"

static const struct {
    const char *glob, *class_name, *method;
    bool matches;
} members[] = {
    {"shop.*", "shop.Cart", "total", true},         {"shop.*", "shop.legacy.Cart", "total", false},
    {"shop.**", "shop.legacy.Cart", "total", true}, {"shop.Cart", "shop.Cart$Line", "total", true},
    {"shop.Cart", "shop.Carton", "total", false},   {"shop.Car?", "shop.Cart", "total", true},
    {"shop?Cart", "shop.Cart", "total", false},     {"shop.Cart#to*", "shop.Cart", "total", true},
    {"shop.Cart#to*", "shop.Cart", "add", false},
};

TEST_EACH(a_glob_names_classes_and_members, members) {
    ck_assert_int_eq(mt_glob_matches_member(members[_i].glob, members[_i].class_name, members[_i].method),
                     members[_i].matches);
}

TEST(many_stars_against_a_long_name_end) {
    char name[2000] = {0};
    memset(name, 'a', sizeof name - 1);
    ck_assert(!mt_glob_matches("*a*a*a*a*a*a*a*a*a*a*a*a*b", name));
}
