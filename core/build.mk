# The C core: libmutastic.so and the command. Every .c file under src/ and cli/ is built.
BUILD_PACKAGES := libc6-dev libuv1-dev libcjson-dev libyaml-dev libminizip-dev zlib1g-dev libxxhash-dev \
    libstb-dev libpopt-dev libmxml-dev libtree-sitter-dev libcurl4-openssl-dev patchelf

CFLAGS ?= -O2 -g
C_DIALECT := -std=gnu23 -Wall -Wextra -Werror -Icore/include -Icore/src -DMT_VERSION='"$(VERSION)"'
CORE_LIBS := -luv -lcjson -lyaml -lminizip -lz -lxxhash -lmxml -lm
CLI_LIBS := -lpopt -lcjson -luv

CORE_SOURCES := $(shell find core/src -name '*.c')
CLI_SOURCES := $(wildcard core/cli/*.c)
CORE_OBJECTS := $(CORE_SOURCES:%.c=$(B)/obj/%.o)
GUARD_OBJECTS := $(patsubst %,$(B)/obj/core/%.o,guard/main $(addprefix src/base/,arena containers error files))
CLI_OBJECTS := $(CLI_SOURCES:%.c=$(B)/obj/%.o)

all: $(B)/lib/libmutastic.so $(if $(CLI_SOURCES),$(B)/bin/mutastic)

$(B)/ready/build: core/build.mk
	@CC="$(CC)" core/check-toolchain
	@.ci/setup $(BUILD_PACKAGES)
	@mkdir -p $(@D) && touch $@

$(B)/obj/%.o: %.c | $(B)/ready/build
	@mkdir -p $(@D)
	@$(CC) $(C_DIALECT) $(CFLAGS) -fPIC -fvisibility=hidden -MMD -MP -c $< -o $@

# stb_ds shifts bytes into the sign bit as it hashes.
%/base/containers.o: C_DIALECT += -fwrapv

$(B)/lib/libmutastic.so: $(CORE_OBJECTS)
	@mkdir -p $(@D)
	@$(CC) -shared -Wl,-soname,libmutastic.so -Wl,-rpath,'$$ORIGIN' $^ $(CORE_LIBS) -o $@

$(B)/bin/mutastic: $(CLI_OBJECTS) $(B)/lib/libmutastic.so
	@mkdir -p $(@D)
	@$(CC) $(CLI_OBJECTS) -L$(B)/lib -lmutastic $(CLI_LIBS) -Wl,-rpath,'$$ORIGIN/../lib' -o $@

all: $(B)/lib/mutastic/guard
$(B)/lib/mutastic/guard: $(GUARD_OBJECTS)
	@mkdir -p $(@D)
	@$(CC) $^ -luv -Wl,-rpath,'$$ORIGIN' -o $@

-include $(CORE_OBJECTS:.o=.d) $(CLI_OBJECTS:.o=.d) $(GUARD_OBJECTS:.o=.d)
