# Packages, and installing them.
PREFIX ?= /usr/local
ARCHIVE := $(DIST)/$(notdir $(STAGE)).tar.gz
PUBLISHED := $(DIST)/maven/org/mutastic/maven-metadata.xml

.PHONY: dist install
dist: $(ARCHIVE) $(PUBLISHED) ## Pack the command, the plugins and the Bazel rules into build/dist/

install: $(PUBLISHED) ## Install the command under PREFIX, and the plugins in the local Maven repository
	@core/package/install $(STAGE) "$(DESTDIR)$(PREFIX)" $(DIST)/maven "$(MAVEN_REPOSITORY)"

# Whatever `make` puts into bin/, lib/ and share/ is packed, so the recipe looks for itself whether any of it is new.
$(STAGED): all
	@if [ ! -e $@ ] || [ -n "$$(find $(B)/bin $(B)/lib $(B)/share core/include core/package -newer $@)" ]; then \
	    rm -f $@ && core/package/stage $(B) $(STAGE) && touch $@; fi

$(ARCHIVE): $(STAGED)
	@mkdir -p $(@D)
	@tar --create --gzip --file $@ --owner=0 --group=0 --sort=name -C $(dir $(STAGE)) $(notdir $(STAGE))

$(PUBLISHED): $(STAGED) $(MAVEN_PLUGIN) $(ANNOTATIONS)
	@core/package/publish $(B) $(STAGE) $(DIST)/maven $(VERSION) $(PLATFORM)
