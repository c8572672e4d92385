#include "run/route.h"

#include "mutants/unheeded.h"
#include "run/reach.h"
#include "run/reload.h"
#include "run/statics.h"

/* Long units that a miss must pass in fresh state anyway run warm first only if they take less than this. */
static const double MOST_REPEATED_SECONDS = 5;

/* The oracle: whatever the recording says, the whole suite runs. */
static mt_ruling isolate(mt_lane *lane, mt_arena *arena, uint32_t mutant) {
    const mt_reach *reach = &lane->session->reach[mutant];
    mt_lead lead = {.why = "--isolate", .needs_whole_suite = true, .unit = MT_NO_UNIT};
    mt_ruling ruling = mt_judge_fresh(lane, arena, mutant, &lead);
    bool is_judge = reach->changes_initialiser || reach->is_near_first_use;
    mt_indexes judges = mt_judges_of(lane->session, arena, mutant);
    mt_add_users(lane->session, arena, &judges);
    is_judge |= mt_indexes_have(judges, ruling.unit);
    if (ruling.result == MT_CAUGHT && !is_judge)
        ruling.reason = mt_format(arena, "side effect on a test that does not reach it: %s", ruling.reason);
    return ruling;
}

/* Why a warm worker holds other state than a run by hand would, or nullptr. */
static const char *find_staleness(const mt_session *session, const mt_matter *matter) {
    const mt_reach *reach = &session->reach[matter->mutant];
    if (reach->changes_initialiser)
        return "a class initialiser reaches it";
    bool is_exposed = false, has_catcher = matter->ruling.unit != MT_NO_UNIT;
    MT_EACH (unit, reach->changed_by) {
        if (session->units.items[*unit].builds.count)
            return "a test that reaches it leaves static fields changed";
        is_exposed |= session->units.items[*unit].is_exposed && (!has_catcher || *unit == matter->ruling.unit);
    }
    if (matter->lead.has_left_state && !has_catcher)
        return "it leaves a static field changed";
    return is_exposed ? "a test that reaches it reads what another test leaves changed" : nullptr;
}

/* Whether all that its units do only once ends in the project's static fields, which a reload makes anew. */
static bool builds_in_sight(const mt_session *session, const mt_reach *reach) {
    bool builds = false;
    MT_EACH (index, reach->changed_by) {
        const mt_unit *unit = &session->units.items[*index];
        if (mt_leaves_unseen_state(unit) || unit->may_register)
            return false;
        builds |= unit->builds.count > 0;
    }
    return builds && !reach->may_be_registered;
}

double mt_long_seconds(const mt_session *session, uint32_t mutant) {
    double seconds = 0;
    MT_EACH (unit, session->reach[mutant].changed_by)
        seconds += mt_is_long(&session->units.items[*unit]) ? session->units.items[*unit].warm_seconds : 0;
    return seconds;
}

/* A warm run has only found the test to try first. */
static void follow(mt_lead *lead, const mt_ruling *ruling) {
    if (ruling->unit == MT_NO_UNIT)
        return;
    lead->unit = ruling->unit;
    lead->ending = ruling->result == MT_CAUGHT ? MT_FAILED : MT_SPUN;
    lead->reason = ruling->reason;
}

static mt_stage scout(mt_lane *lane, mt_arena *arena, mt_ranking *ranking, mt_matter *matter) {
    mt_lead *lead = &matter->lead;
    mt_ruling ruling = mt_judge_warm(lane, arena, ranking, matter->mutant, lead, MT_CHEAP_UNITS);
    follow(lead, &ruling);
    if (ruling.unit != MT_NO_UNIT)
        mt_ranking_learn(ranking, matter->mutant, ruling.unit, false);
    lead->may_reload &= lead->ending <= MT_FAILED;
    return lead->may_reload ? MT_RELOAD : MT_FRESH;
}

/* For a mutant that no warm worker can judge. */
static mt_stage pass_on(const mt_session *session, mt_arena *arena, mt_matter *matter) {
    const mt_reach *reach = &session->reach[matter->mutant];
    mt_lead *lead = &matter->lead;
    lead->why = reach->is_near_first_use ? "it is in or near code that runs only on first use"
                                         : "its method is too large to weave";
    lead->needs_whole_suite |= reach->changes_initialiser;
    lead->heirs = mt_find_heirs(session, arena, matter->mutant, mt_presume_estate(session, arena, matter->mutant));
    lead->may_reload = reach->is_near_first_use && builds_in_sight(session, reach);
    lead->may_reload_all = lead->may_reload && mt_may_reload_all(session, arena, matter->mutant, lead);
    /* Where first-use work is slow, so is a wrong guess, and a loop that no fuel has shown gets a long budget. */
    if (session->weave->mutants[matter->mutant].switchable && reach->runs_later && mt_may_hurry_too_much(session))
        return MT_SCOUT;
    return lead->may_reload ? MT_RELOAD : MT_FRESH;
}

static void find_heirs_of_initialiser(mt_lane *lane, mt_arena *arena, mt_matter *matter) {
    const mt_session *session = lane->session;
    mt_lead *lead = &matter->lead;
    lead->needs_only_heirs = !lead->needs_whole_suite;
    lead->needs_whole_suite = true;
    mt_estate estate = lead->needs_only_heirs && lead->ending == MT_PASSED
                           ? mt_inspect_estate(lane, arena, matter->mutant)
                           : mt_presume_estate(session, arena, matter->mutant);
    lead->heirs = mt_find_heirs(session, arena, matter->mutant, estate);
    lead->may_reload_all = lead->needs_only_heirs && mt_may_reload_all(session, arena, matter->mutant, lead);
}

/* Where only a JVM can confirm a miss, a reload must have some hope of a catch. */
static bool is_worth_a_reload(const mt_session *session, const mt_ranking *ranking, const mt_matter *matter) {
    const mt_reach *reach = &session->reach[matter->mutant];
    const mt_lead *lead = &matter->lead;
    if (lead->ending == MT_FAILED && mt_leaves_unseen_state(&session->units.items[lead->unit]))
        return false;
    /* What it spoilt is most often a static field of the project. */
    if (lead->has_spoilt_a_worker)
        return lead->ending == MT_FAILED && !lead->needs_whole_suite;
    return find_staleness(session, matter) && !reach->may_be_registered && matter->ruling.result != MT_PENDING &&
           lead->ending <= MT_FAILED &&
           (lead->ending == MT_FAILED || !lead->needs_whole_suite || lead->may_reload_all || !reach->changed_by.count ||
            mt_last_heir(ranking, matter->mutant) != MT_NO_UNIT);
}

/* What follows a warm ruling. */
static mt_stage weigh(mt_lane *lane, mt_arena *arena, const mt_ranking *ranking, mt_matter *matter, mt_stage stage) {
    const mt_session *session = lane->session;
    const mt_reach *reach = &session->reach[matter->mutant];
    mt_lead *lead = &matter->lead;
    mt_ruling *ruling = &matter->ruling;
    const char *staleness = find_staleness(session, matter);
    bool needs_jvm = ruling->unit != MT_NO_UNIT && mt_leaves_unseen_state(&session->units.items[ruling->unit]);
    ruling->fresh_jvm = matter->was_fresh ? "a quick test ran past its time in a warm JVM" : nullptr;
    if (ruling->result != MT_PENDING && !staleness && !needs_jvm)
        return MT_DECIDED;
    lead->leaves_long_units = stage != MT_LONG && lead->ending >= MT_SPUN && lead->ending <= MT_OVERDUE && !staleness &&
                              !lead->needs_whole_suite && !session->dependents.count &&
                              mt_long_seconds(session, matter->mutant) > 0;
    follow(lead, ruling);
    lead->why = lead->why ? lead->why : needs_jvm ? "the test that catches it has first-use code" : staleness;
    if (reach->changes_initialiser)
        find_heirs_of_initialiser(lane, arena, matter);
    lead->may_reload = is_worth_a_reload(session, ranking, matter);
    return lead->may_reload                                           ? MT_RELOAD
           : lead->ending == MT_SPUN || lead->ending == MT_OVERWORKED ? MT_TIME_OUT
                                                                      : MT_FRESH;
}

/* A test that is slow without looping is spared nothing. */
static bool has_an_idle_long_unit(const mt_session *session, const mt_reach *reach) {
    MT_EACH (index, reach->changed_by)
        if (mt_is_slow(&session->units.items[*index]) && !mt_loops_for_long(&session->units.items[*index]))
            return true;
    return false;
}

static mt_stage hear_warm(mt_lane *lane, mt_arena *arena, mt_ranking *ranking, mt_matter *matter, mt_stage stage) {
    const mt_session *session = lane->session;
    const mt_project *project = session->launch.project;
    const mt_reach *reach = &session->reach[matter->mutant];
    mt_lead *lead = &matter->lead;
    *lead = (mt_lead){.unit = MT_NO_UNIT,
                      .needs_whole_suite = reach->is_near_first_use,
                      .has_left_state = lead->has_left_state,
                      .trace = mt_copy_indexes(arena, lead->trace)};
    MT_EACH (unit, reach->changed_by)
        lead->needs_whole_suite |= mt_may_feed_others(&session->units.items[*unit]);
    if (reach->is_near_first_use || !session->weave->mutants[matter->mutant].switchable)
        return pass_on(session, arena, matter);
    mt_ruling *ruling = &matter->ruling;
    *ruling = mt_judge_warm(lane, arena, ranking, matter->mutant, lead,
                            stage == MT_WARM   ? MT_QUICK_UNITS_OR_PUT_OFF
                            : stage == MT_LONG ? MT_LONG_UNITS
                                               : MT_QUICK_UNITS);
    if (ruling->unit != MT_NO_UNIT)
        mt_ranking_learn(ranking, matter->mutant, ruling->unit, false);
    if (ruling->result == MT_PENDING && ruling->unit != MT_NO_UNIT)
        return MT_PUT_OFF;
    double long_seconds =
        ruling->result == MT_MISSED && stage != MT_LONG ? mt_long_seconds(session, matter->mutant) : 0;
    bool would_run_twice = long_seconds > MOST_REPEATED_SECONDS && find_staleness(session, matter);
    if (long_seconds > 0 && !would_run_twice &&
        (has_an_idle_long_unit(session, reach) ||
         !mt_is_unheeded(project, arena, &project->mutants.items[matter->mutant])))
        return MT_LONG;
    return weigh(lane, arena, ranking, matter, stage);
}

/* Where no warm run has shown a test to try first. */
static void guess(const mt_session *session, mt_arena *arena, mt_ranking *ranking, uint32_t mutant, mt_lead *lead) {
    const mt_reach *reach = &session->reach[mutant];
    if (lead->unit == MT_NO_UNIT && reach->is_near_first_use) {
        mt_indexes judges = mt_judges_of(session, arena, mutant);
        mt_rank(ranking, arena, mutant, judges);
        lead->unit = judges.count ? judges.items[0] : MT_NO_UNIT;
    }
    lead->needs_an_heir = lead->unit == MT_NO_UNIT && reach->changes_initialiser;
    if (lead->needs_an_heir)
        lead->unit = mt_last_heir(ranking, mutant);
    if (lead->needs_an_heir || reach->is_near_first_use)
        lead->suspects = mt_likely_heirs(session, arena, ranking, mutant, lead->heirs);
}

mt_stage mt_hear(mt_lane *lane, mt_arena *arena, mt_ranking *ranking, mt_matter *matter, mt_stage stage) {
    const mt_session *session = lane->session;
    if (session->launch.job->options.isolate) {
        matter->ruling = isolate(lane, arena, matter->mutant);
        return MT_DECIDED;
    }
    if (stage == MT_SCOUT)
        return scout(lane, arena, ranking, matter);
    if (mt_needs_a_warm_worker(stage))
        return hear_warm(lane, arena, ranking, matter, stage);
    mt_lead *lead = &matter->lead;
    if (stage != MT_LONG_AFRESH)
        guess(session, arena, ranking, matter->mutant, lead);
    matter->ruling = mt_judge_fresh(lane, arena, matter->mutant, lead);
    if (matter->ruling.result == MT_PENDING && stage != MT_LONG_AFRESH)
        return MT_LONG_AFRESH;
    if (matter->ruling.result == MT_CAUGHT)
        mt_ranking_learn(ranking, matter->mutant, matter->ruling.unit, lead->needs_an_heir);
    matter->was_fresh = matter->ruling.result == MT_MISSED && lead->leaves_long_units;
    return matter->was_fresh ? MT_LONG : MT_DECIDED;
}
