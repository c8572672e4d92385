# Each test_NAME.c is a Check program, built plain and with sanitizers. Every other .c file here is linked into each.
UNIT ?= *
UNIT_TESTS := $(basename $(notdir $(wildcard $(UNIT:%=tests/unit/test_%.c))))
UNIT_SOURCES := $(wildcard tests/unit/*.c)
UNIT_SUPPORT := $(filter-out tests/unit/test_%,$(UNIT_SOURCES))
UNIT_LIBS = $(CORE_LIBS) $(shell pkg-config --libs check)
SANITIZE := -O1 -g -fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer -DMT_SANITIZE

.PHONY: test-unit test-plain test-sanitized
test-unit: test-plain test-sanitized ## Run the unit tests, plain and with sanitizers; UNIT=glob picks test_glob.c
test-plain: $(UNIT_TESTS:%=$(B)/unit/%.run)
test-sanitized: $(UNIT_TESTS:%=$(B)/sanitized/unit/%.run)

$(UNIT_SOURCES:%.c=$(B)/obj/%.o): | $(B)/ready/test

$(B)/sanitized/obj/%.o: %.c | $(B)/ready/test
	@mkdir -p $(@D)
	@$(CC) $(C_DIALECT) $(SANITIZE) -MMD -MP -c $< -o $@

$(B)/unit/core.a: $(CORE_OBJECTS)
$(B)/sanitized/unit/core.a: $(CORE_OBJECTS:$(B)/%=$(B)/sanitized/%)
$(B)/unit/core.a $(B)/sanitized/unit/core.a:
	@mkdir -p $(@D) && rm -f $@ && $(AR) qcs $@ $^

$(UNIT_TESTS:%=$(B)/unit/%): $(B)/unit/%: $(B)/obj/tests/unit/%.o $(UNIT_SUPPORT:%.c=$(B)/obj/%.o) $(B)/unit/core.a
	@$(CC) $^ $(UNIT_LIBS) -o $@

$(UNIT_TESTS:%=$(B)/sanitized/unit/%): $(B)/sanitized/unit/%: $(B)/sanitized/obj/tests/unit/%.o \
    $(UNIT_SUPPORT:%.c=$(B)/sanitized/obj/%.o) $(B)/sanitized/unit/core.a
	@$(CC) $(SANITIZE) $^ $(UNIT_LIBS) -o $@

# No such file is made, so a test always runs. A test that reads built files makes `unit-inputs` depend on them.
.PHONY: unit-inputs
$(B)/%.run: $(B)/% | unit-inputs
	@output=$$($< 2>&1); status=$$?; echo "$*: $$output"; exit $$status

-include $(UNIT_SOURCES:%.c=$(B)/obj/%.d) $(patsubst %.c,$(B)/sanitized/obj/%.d,$(CORE_SOURCES) $(UNIT_SOURCES))
