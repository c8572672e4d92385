# The page of mutation.html, as one file. A line of page.html that names a file of this folder stands for it.
VIEWER := core/src/report/viewer

all: $(B)/share/mutastic/viewer.html
$(B)/share/mutastic/viewer.html: $(wildcard $(VIEWER)/*)
	@mkdir -p $(@D)
	@awk '/^\/\* [a-z]+\.(js|css) \*\/$$/ { while ((getline line < ("$(VIEWER)/" $$2)) > 0) print line; next } 1' \
	    $(VIEWER)/page.html >$@
