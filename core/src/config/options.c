#include "config/options.h"

#include <string.h>

#define SWITCH(name, help) .shown = {name, nullptr, help, nullptr, "true"}, .type = MT_SWITCH
#define VALUE(type_, name, value_name, help, fallback)                                                                 \
    .shown = {name, value_name, help, fallback, nullptr}, .type = type_
#define FLAG_ONLY(group_) .group = MT_GROUP_##group_, .weakest = MT_FROM_FLAG
#define NOT_IN_FILE(group_) .group = MT_GROUP_##group_, .weakest = MT_FROM_VARIABLE
#define ANYWHERE(group_) .group = MT_GROUP_##group_, .weakest = MT_FROM_FILE

/* In the order of --help, each group together. */
static const mt_option options[] = {
    {VALUE(MT_TEXTS, "suite", "NAME", "A Gradle Test task, or failsafe, in place of the usual tests; repeatable",
           nullptr),
     FLAG_ONLY(JOB)},
    {VALUE(MT_TEXTS, "build-arg", "ARG", "An argument for Maven or Gradle, such as -Pci; repeatable", nullptr),
     FLAG_ONLY(JOB)},
    {VALUE(MT_PATH, "job", "FILE", "Read the job from this JSON file instead of asking the build", nullptr),
     FLAG_ONLY(JOB)},
    {VALUE(MT_PATHS, "classes", "PATH", "A directory or jar to mutate, instead of asking the build; repeatable",
           nullptr),
     FLAG_ONLY(JOB)},
    {VALUE(MT_PATHS, "test-classes", "PATH", "A directory or jar of tests; repeatable", nullptr), FLAG_ONLY(JOB)},
    {VALUE(MT_TEXTS, "classpath", "LIST", "The tests' libraries, as for java: a.jar:lib/*; repeatable", nullptr),
     FLAG_ONLY(JOB)},
    {VALUE(MT_PATHS, "sources", "DIR", "The sources of --classes; repeatable", nullptr), FLAG_ONLY(JOB)},
    {VALUE(MT_PATHS, "test-sources", "DIR", "The sources of --test-classes; repeatable", nullptr), FLAG_ONLY(JOB)},

    {VALUE(MT_WORDS, "operators", "LIST", "Sets (defaults, pit, stronger, all) and names; -NAME removes one",
           "defaults"),
     ANYWHERE(MUTANTS), .per_module = true},
    {VALUE(MT_WORDS, "include", "GLOB", "Mutate only these classes, such as com.shop.**; repeatable", nullptr),
     ANYWHERE(MUTANTS), .per_module = true},
    {VALUE(MT_WORDS, "exclude", "GLOB", "Do not mutate these classes; repeatable", nullptr), ANYWHERE(MUTANTS),
     .per_module = true, .adds_up = true},
    {VALUE(MT_WORDS, "only", "ID,...", "Only these mutants", nullptr), NOT_IN_FILE(MUTANTS)},
    {.shown = {"since", "REF", "Only lines changed since the merge base with REF (alone: the default branch)", nullptr,
               "true"},
     .type = MT_TEXT,
     NOT_IN_FILE(MUTANTS)},
    {VALUE(MT_WORDS, "at", "PATH:LINE[-LINE]", "Only these lines; repeatable", nullptr), NOT_IN_FILE(MUTANTS)},
    {VALUE(MT_TEXT, "shard", "N/M", "Only the Nth of M shares of the mutants; `mutastic report` merges them", nullptr),
     NOT_IN_FILE(MUTANTS)},
    {VALUE(MT_ONE_OF, "arid", "skip|audit", "An audit runs the arid mutants too, outside the score", "skip"),
     ANYWHERE(MUTANTS)},

    {VALUE(MT_WORDS, "include-tests", "GLOB", "Run only these tests, as Class or Class#method; repeatable", nullptr),
     ANYWHERE(TESTS)},
    {VALUE(MT_WORDS, "exclude-tests", "GLOB", "Do not run these tests; repeatable", nullptr), ANYWHERE(TESTS),
     .per_module = true, .adds_up = true},
    {SWITCH("own-tests-only", "Judge a mutant by the tests of its own module alone"), ANYWHERE(TESTS)},
    {VALUE(MT_TEXTS, "jvm-arg", "ARG", "An argument for the test JVMs; repeatable", nullptr), FLAG_ONLY(TESTS)},
    {VALUE(MT_PATH, "java-home", "DIR", "The JDK of the tests (default: the build's, JAVA_HOME, or the PATH's)",
           nullptr),
     NOT_IN_FILE(TESTS)},
    {VALUE(MT_PATH, "working-dir", "DIR", "Where tests run (default: the build's, or the current directory)", nullptr),
     FLAG_ONLY(TESTS)},
    {VALUE(MT_WHOLE_NUMBER, "workers", "N", "Test JVMs at once (default: what cores and memory allow)", nullptr),
     ANYWHERE(TESTS), .least = 1, .most = 1024},
    {VALUE(MT_NUMBER, "timeout-factor", "N", "A test may take this many times its unmutated time, plus the grace", "3"),
     ANYWHERE(TESTS), .least = 1, .most = 1e6},
    {VALUE(MT_NUMBER, "timeout-grace", "SECONDS", "Added to the time that a test may take", "1.5"), ANYWHERE(TESTS),
     .most = 86400},
    {SWITCH("isolate", "Give each mutant a new JVM and the whole suite: slow, and the reference"), ANYWHERE(TESTS)},
    {SWITCH("no-cache", "Reuse nothing from earlier runs"), ANYWHERE(TESTS)},
    {SWITCH("timings", "Say where the time went, and which tests and mutants cost most"), ANYWHERE(TESTS)},

    {VALUE(MT_NUMBER, "threshold", "N", "The lowest score that passes, from 0 to 100", "80"), ANYWHERE(OUTCOME),
     .most = 100},
    {SWITCH("fail-on-new", "Fail on a miss that the baseline lacks; the default threshold becomes 0"),
     ANYWHERE(OUTCOME)},
    {VALUE(MT_PATH, "previous", "FILE", "An earlier mutation.json, whose best results are carried forward", nullptr),
     NOT_IN_FILE(OUTCOME)},
    {VALUE(MT_WORDS, "report", "LIST", "The report formats; json is always written (default: all of them)", nullptr),
     ANYWHERE(OUTCOME)},
    {VALUE(MT_PATH, "junit-xml", "FILE", "Also write the outcome as a JUnit XML test result", nullptr),
     FLAG_ONLY(OUTCOME)},

    {VALUE(MT_WORDS, "verify", "ID,...", "Do what `mutastic verify` does", nullptr), FLAG_ONLY(FOLLOW_UP)},
    {VALUE(MT_WORDS, "explain", "ID,...", "Do what `mutastic explain` does", nullptr), FLAG_ONLY(FOLLOW_UP)},
    {SWITCH("next", "Do what `mutastic next` does"), FLAG_ONLY(FOLLOW_UP)},
    {VALUE(MT_PATH, "verdicts", "FILE", "Take the verdicts from this mutation.json of the same job", nullptr),
     FLAG_ONLY(FOLLOW_UP)},
    {VALUE(MT_WHOLE_NUMBER, "limit", "N", "How many misses `next` shows (default: 5 cards, or every line)", nullptr),
     FLAG_ONLY(NEXT), .least = 1, .most = 1e9},

    {VALUE(MT_TEXT, "reason", "TEXT", "Why no test should have to notice this mutant", nullptr), FLAG_ONLY(IGNORE)},
    {SWITCH("remove", "Stop ignoring these mutants"), FLAG_ONLY(IGNORE)},
    {SWITCH("prune", "Remove the ignores that matched no mutant in the last run"), FLAG_ONLY(IGNORE)},

    {SWITCH("dry-run", "Read from GitHub, print what would be done, and write nothing"), FLAG_ONLY(ISSUE)},
    {VALUE(MT_TEXT, "repository", "OWNER/NAME", "The repository (default: GITHUB_REPOSITORY)", nullptr),
     NOT_IN_FILE(ISSUE)},
    {VALUE(MT_TEXT, "branch", "NAME", "The branch that the run was of (default: from GITHUB_REF)", nullptr),
     NOT_IN_FILE(ISSUE)},

    {VALUE(MT_PATH, "out", "DIR", "The reports' folder (default: target/mutastic under Maven, else build/mutastic)",
           nullptr),
     ANYWHERE(COMMON)},
    {VALUE(MT_TEXT, "config", "FILE", "Use this file, or none, instead of the nearest mutastic.yaml", nullptr),
     NOT_IN_FILE(COMMON)},
    {VALUE(MT_ONE_OF, "format", "full|concise|jsonl", "A screenful, a line for every miss, or JSON events", "full"),
     ANYWHERE(COMMON)},
    {VALUE(MT_ONE_OF, "vocabulary", "plain|classic", "Caught and Missed, or Killed and Survived", "plain"),
     ANYWHERE(COMMON)},
    {VALUE(MT_ONE_OF, "bridge", "maven|gradle", "Print events, worded for this tool; its plugin sets it", nullptr),
     FLAG_ONLY(COMMON)},
    {.shown = {"color", "auto|always|never", "Colour; auto is on a terminal without NO_COLOR", "auto", "always"},
     .type = MT_ONE_OF,
     ANYWHERE(COMMON)},
};

const mt_option *mt_option_at(size_t index) {
    return index < sizeof options / sizeof *options ? &options[index] : nullptr;
}

const mt_option *mt_option_named(const char *name) {
    for (size_t i = 0; mt_option_at(i); i++)
        if (strcmp(options[i].shown.name, name) == 0)
            return &options[i];
    return nullptr;
}

const char *mt_group_heading(mt_option_group group) {
    switch (group) {
    case MT_GROUP_JOB:
        return "The project:";
    case MT_GROUP_MUTANTS:
        return "The mutants:";
    case MT_GROUP_TESTS:
        return "The tests:";
    case MT_GROUP_OUTCOME:
        return "The outcome:";
    case MT_GROUP_FOLLOW_UP:
        return "In place of a run, for the Maven and Gradle plugins:";
    case MT_GROUP_COMMON:
        return "For every command:";
    default:
        return "Options:";
    }
}
