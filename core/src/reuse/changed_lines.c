#include "reuse/changed_lines.h"

#include "base/files.h"
#include "base/json.h"
#include "classfile/names.h"
#include "config/choices.h"
#include "reuse/git.h"

#include <stdlib.h>

typedef struct {
    mt_arena *arena;
    const char *directory;
    mt_git_answer answer;
    mt_error *err;
} repository;

/* `words` are separated by spaces; `last` is one more, or nullptr. */
static bool ask(repository *repo, const char *words, const char *last, mt_strings patterns) {
    mt_strings arguments = mt_split(repo->arena, words, ' ');
    if (last)
        MT_PUSH(repo->arena, arguments, last);
    if (patterns.count)
        MT_PUSH(repo->arena, arguments, "--");
    MT_EACH (pattern, patterns)
        MT_PUSH(repo->arena, arguments, *pattern);
    return mt_ask_git(&repo->answer, repo->arena, repo->directory, arguments, repo->err);
}

/* The answer to a question that may have none; then nullptr. */
static const char *answer_to(repository *repo, const char *words, const char *last) {
    return ask(repo, words, last, (mt_strings){0}) && repo->answer.succeeded ? repo->answer.output : nullptr;
}

static const char *commit_of(repository *repo, const char *ref) {
    return answer_to(repo, "rev-parse --verify --quiet --end-of-options", mt_format(repo->arena, "%s^{commit}", ref));
}

static const char *default_ref(repository *repo) {
    const char *base = mt_getenv("GITHUB_BASE_REF");
    if (base)
        return mt_format(repo->arena, "origin/%s", base);
    mt_strings usual = mt_split(repo->arena, "origin/HEAD origin/main origin/master main master", ' ');
    MT_EACH (ref, usual)
        if (commit_of(repo, *ref))
            return *ref;
    return nullptr;
}

static bool find_merge_base(const char **out, repository *repo, const char *ref) {
    static const char deepen[] = "Run `git fetch --unshallow`, or give actions/checkout `fetch-depth: 0`.";
    if (!ref && !(ref = default_ref(repo)))
        return mt_fail(repo->err, MT_BAD_INPUT,
                       "--since finds no default branch: neither origin/HEAD, main nor master. Fetch it, or name one, "
                       "as in --since=develop.");
    const char *commit = commit_of(repo, ref);
    if (commit && (*out = answer_to(repo, "merge-base HEAD", commit)))
        return true;
    bool is_shallow = mt_same(answer_to(repo, "rev-parse --is-shallow-repository", nullptr), "true");
    if (is_shallow)
        return mt_fail(repo->err, MT_BAD_INPUT, "This clone is shallow, and lacks %s'%.200s', which --since needs. %s",
                       commit ? "the merge base with " : "", ref, deepen);
    return mt_fail(repo->err, MT_BAD_INPUT,
                   commit
                       ? "HEAD has no history in common with '%.200s'. Give --since a ref that this branch grew from."
                       : "git knows no commit '%.200s'. Fetch it, or give --since a branch, tag or commit that exists.",
                   ref);
}

/* git quotes an odd name as C does, and ends one that has a space with a tab. */
static void add_file(mt_lines *lines, repository *repo, const char *name) {
    const char *plain = mt_copy(repo->arena, name, strcspn(name, "\t"));
    const char *unquoted = *name == '"' ? cJSON_GetStringValue(mt_json_own(repo->arena, cJSON_Parse(name))) : nullptr;
    MT_PUSH(repo->arena, *lines,
            (mt_file_lines){.path = mt_absolute(repo->arena, repo->directory, unquoted ? unquoted : plain)});
}

/* "@@ -3,2 +4,5 @@" */
static void add_hunk(mt_file_lines *file, mt_arena *arena, const char *header) {
    char *end = strchr(header, '+');
    if (!end)
        return;
    uint32_t first = strtoul(end + 1, &end, 10), count = *end == ',' ? strtoul(end + 1, nullptr, 10) : 1;
    if (count)
        MT_PUSH(arena, file->spans, (mt_line_span){first, first + count - 1});
}

static bool list(mt_strings *out, repository *repo, const char *words, const char *last, mt_strings patterns) {
    if (!ask(repo, words, last, patterns))
        return false;
    *out = mt_split(repo->arena, repo->answer.output, '\n');
    return repo->answer.succeeded ||
           mt_fail(repo->err, MT_BAD_INPUT,
                   "git cannot list the changes for --since: %.2000s\nMend the repository, or run without --since.",
                   repo->answer.complaint);
}

bool mt_changed_lines(mt_lines *out, mt_arena *arena, const char *directory, const char *ref, mt_strings patterns,
                      mt_error *err) {
    /* Spelt out, against whatever the user has configured. Added lines start with '>', so none looks like a header. */
    static const char diff[] = "diff --unified=0 --inter-hunk-context=0 --no-color --no-ext-diff --no-textconv --text "
                               "--no-prefix --find-renames --diff-filter=d --ignore-cr-at-eol --output-indicator-new=>";
    repository repo = {arena, directory, .err = err};
    *out = (mt_lines){0};
    if (!ask(&repo, "rev-parse --show-toplevel", nullptr, (mt_strings){0}))
        return false;
    if (!repo.answer.succeeded)
        return mt_fail(err, MT_BAD_INPUT,
                       "--since needs a git repository at %s, and git says: %.2000s\nRun it in a clone, or use --at.",
                       directory, repo.answer.complaint);
    repo.directory = repo.answer.output;
    const char *base = nullptr;
    mt_strings changes, new_files;
    if (!find_merge_base(&base, &repo, ref) || !list(&changes, &repo, diff, base, patterns) ||
        !list(&new_files, &repo, "ls-files --others --exclude-standard", nullptr, patterns))
        return false;
    MT_EACH (line, changes) {
        if (mt_begins(*line, "+++ "))
            add_file(out, &repo, *line + strlen("+++ "));
        else if (mt_begins(*line, "@@ ") && out->count)
            add_hunk(&out->items[out->count - 1], arena, *line);
    }
    MT_EACH (name, new_files) {
        add_file(out, &repo, *name);
        MT_PUSH(arena, out->items[out->count - 1].spans, (mt_line_span){1, UINT32_MAX});
    }
    return true;
}
