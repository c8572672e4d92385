# The grammars. They are large and never change, so they are fetched and compiled once, outside the checkout.
GRAMMARS := $(TOOLS)/grammars
JAVA_GRAMMAR := $(GRAMMARS)/java-0.23.5
KOTLIN_GRAMMAR := $(GRAMMARS)/kotlin-1.1.0
GRAMMAR_OBJECTS := $(JAVA_GRAMMAR)/grammar.o $(KOTLIN_GRAMMAR)/grammar.o
CORE_LIBS += $(GRAMMAR_OBJECTS) -ltree-sitter

# Their exports are hidden, since a program that uses our library may have grammars of its own.
define build_grammar
@core/fetch-npm $(@D) $(1) $(2)
@$(CC) -O1 -fPIC -DTREE_SITTER_HIDE_SYMBOLS -fvisibility=hidden -w -r $(@D)/src/*.c -o $@.$$$$ && mv $@.$$$$ $@
endef

$(JAVA_GRAMMAR)/grammar.o: | $(B)/ready/build
	$(call build_grammar,tree-sitter-java@0.23.5,6b6c1b62605f9d8bb80efd2ebe5951a87b182faafa3eeb67c460a667818551b6)

$(KOTLIN_GRAMMAR)/grammar.o: | $(B)/ready/build
	$(call build_grammar,@tree-sitter-grammars/tree-sitter-kotlin@1.1.0,28916be3fdb0487dbd4fd0ea62281f969f15cab2bf13132ceb18d2fb167aa697)

$(B)/obj/core/src/source/syntax.o $(B)/sanitized/obj/core/src/source/syntax.o: | $(GRAMMAR_OBJECTS)

all: $(B)/share/mutastic/licences/tree-sitter-grammars
$(B)/share/mutastic/licences/tree-sitter-grammars: | $(GRAMMAR_OBJECTS)
	@mkdir -p $(@D)
	@cat $(JAVA_GRAMMAR)/LICENSE $(KOTLIN_GRAMMAR)/LICENSE >$@
