# Formatters and linters. Each leaves a stamp, so that a rerun checks only what changed.
LINT_PACKAGES := clang-format-22 clang-tidy-22 shellcheck
CHECKSTYLE := $(TOOLS)/checkstyle-14.6.0

OWN_FILES := $(patsubst ./%,%,$(shell find . \( -name .git -o -name build -o -name target -o -name node_modules \
    -o -name .gradle -o -name '.*_cache' -o -name __pycache__ -o -path ./tests/fixtures \) -prune -o -type f -print))
C_FILES := $(filter %.c %.h,$(OWN_FILES))
JAVA_FILES := $(filter-out %/module-info.java,$(filter %.java,$(OWN_FILES)))
with_shebang = $(shell awk '/^.!.*$(1)/ { print FILENAME } { nextfile }' $(OWN_FILES) 2>/dev/null)
SHELL_FILES := $(sort $(filter %.sh,$(OWN_FILES)) $(call with_shebang,[ \/](ba)?sh))
PYTHON_FILES := $(sort $(filter %.py,$(OWN_FILES)) $(call with_shebang,python))
TYPED_FILES := $(filter-out tests/e2e/%,$(PYTHON_FILES))

.PHONY: lint format
lint: ## Run every linter
lint: $(addprefix $(B)/lint/,clang-format shellcheck ruff checkstyle $(if $(TYPED_FILES),mypy)) \
    $(patsubst %.c,$(B)/lint/%.tidy,$(filter $(CORE_SOURCES) $(CLI_SOURCES) tests/unit/%.c,$(C_FILES)))

format: | $(B)/ready/lint $(VENV_READY) ## Format the C and the Python
	@clang-format-22 -i $(C_FILES)
	@$(VENV)/bin/ruff check -q --select I --fix $(PYTHON_FILES)
	@$(VENV)/bin/ruff format -q $(PYTHON_FILES)

# After the other packages, since two apt-gets cannot run at once.
$(B)/ready/lint: | $(B)/ready/test
	@.ci/setup $(LINT_PACKAGES)
	@mkdir -p $(B)/lint && touch $@

$(B)/lint/clang-format: $(C_FILES) .clang-format | $(B)/ready/lint
	@clang-format-22 --dry-run -Werror $(C_FILES) && touch $@

# The object file stands for the source and its headers.
$(B)/lint/%.tidy: $(B)/obj/%.o .clang-tidy | $(B)/ready/lint
	@tests/lint/tidy $(TOOLS)/tidy $*.c $(C_DIALECT)
	@mkdir -p $(@D) && touch $@

$(B)/lint/shellcheck: $(SHELL_FILES) | $(B)/ready/lint
	@shellcheck $^ && touch $@

$(B)/lint/ruff: $(PYTHON_FILES) .ruff.toml | $(B)/ready/lint $(VENV_READY)
	@$(VENV)/bin/ruff check -q $(PYTHON_FILES) && $(VENV)/bin/ruff format -q --diff $(PYTHON_FILES) && touch $@

$(B)/lint/mypy: $(TYPED_FILES) | $(B)/ready/lint $(VENV_READY)
	@$(VENV)/bin/mypy --strict --no-error-summary --scripts-are-modules --cache-dir $(B)/lint/mypy-cache $^ && touch $@

$(B)/lint/checkstyle: $(JAVA_FILES) tests/lint/checkstyle.xml | $(CHECKSTYLE)/ready
	@java -cp '$(CHECKSTYLE)/*' com.puppycrawl.tools.checkstyle.Main -c tests/lint/checkstyle.xml $(JAVA_FILES) >$@ || \
	    { cat $@; false; }

$(CHECKSTYLE)/ready: | $(B)/ready/lint
	@echo "Fetching Checkstyle into $(@D)"
	@core/jvm/fetch-jars --with-needs $(@D) com.puppycrawl.tools:$(subst -,:,$(notdir $(@D))) && touch $@
