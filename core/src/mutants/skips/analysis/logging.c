#include "mutants/skips/analysis/logging.h"

static const char LOGGERS[] =
    "java/util/logging/Logger java/lang/System$Logger org/slf4j/Logger org/slf4j/ext/XLogger "
    "org/slf4j/spi/LocationAwareLogger ch/qos/logback/classic/Logger org/apache/log4j/Logger "
    "org/apache/log4j/Category org/apache/logging/log4j/Logger org/apache/logging/log4j/core/Logger "
    "org/apache/logging/log4j/spi/ExtendedLogger org/apache/logging/log4j/kotlin/KotlinLogger "
    "org/apache/commons/logging/Log org/apache/juli/logging/Log org/springframework/core/log/LogAccessor "
    "org/jboss/logging/Logger org/jboss/logging/BasicLogger io/quarkus/logging/Log org/tinylog/Logger "
    "org/tinylog/TaggedLogger mu/KLogger io/github/oshai/kotlinlogging/KLogger";
/* All that these do is fill in one line. */
static const char LINE_BUILDERS[] = "org/slf4j/spi/LoggingEventBuilder org/apache/logging/log4j/LogBuilder";
static const char HELPERS[] =
    "java/util/logging/Level org/slf4j/LoggerFactory org/slf4j/MarkerFactory org/apache/log4j/LogManager "
    "org/apache/logging/log4j/LogManager org/apache/logging/log4j/MarkerManager org/apache/logging/log4j/util/Unbox "
    "org/apache/commons/logging/LogFactory org/springframework/core/log/LogMessage";

static bool writes(const char *name) {
    static const char *const levels[] = {"trace", "debug", "info", "warn", "error", "fatal"};
    for (size_t i = 0; i < sizeof levels / sizeof *levels; i++)
        if (mt_begins(name, levels[i]))
            return true;
    return mt_among(name, "log logp logrb logf logv printf severe config fine finer finest entering exiting entry exit "
                          "throwing catching log$default");
}

static bool tests_level(const char *name) {
    return mt_begins(name, "is") ? mt_same(name, "isLoggable") || strstr(name, "Enabled")
                                 : mt_among(name, "getLevel getEffectiveLevel");
}

static mt_log_role role_in_flogger(const char *owner, const mt_constant *called) {
    if (strstr(owner, "Config") || strstr(owner, "/context/") || strstr(owner, "/backend/"))
        return MT_NOT_LOGGING;
    return mt_among(called->name, "log logVarargs") ? MT_LOG_WRITE
           : tests_level(called->name)              ? MT_LOG_LEVEL_TEST
                                                    : MT_LOG_HELPER;
}

mt_log_role mt_log_role_of(const char *owner, const mt_constant *called) {
    const char *name = called->name;
    if (!strstr(owner, "og") && !strstr(owner, "slf4j"))
        return mt_same(owner, "java/lang/System") && mt_same(name, "getLogger") ? MT_LOG_HELPER : MT_NOT_LOGGING;
    if (mt_begins(owner, "com/google/common/flogger/"))
        return role_in_flogger(owner, called);
    if (mt_among(owner, LINE_BUILDERS))
        return MT_LOG_WRITE;
    if (mt_same(owner, "android/util/Log"))
        return tests_level(name) ? MT_LOG_LEVEL_TEST : mt_among(name, "v d i w e") ? MT_LOG_WRITE : MT_NOT_LOGGING;
    bool is_logger = mt_among(owner, LOGGERS), gives = *mt_return_type(called->descriptor) != 'V';
    if (is_logger && writes(name))
        return MT_LOG_WRITE;
    if (is_logger && tests_level(name))
        return MT_LOG_LEVEL_TEST;
    if (is_logger && mt_begins(name, "at"))
        return gives ? MT_LOG_HELPER : MT_LOG_WRITE;
    return gives && (is_logger || mt_among(owner, HELPERS)) ? MT_LOG_HELPER : MT_NOT_LOGGING;
}
