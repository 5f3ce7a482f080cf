# Tells make of what the dates of prerequisites do not: other options, another compiler behind the same name, and
# headers or libraries that were replaced, perhaps by older files.
#
# A target depends on a stamp, whose rule always runs `watch`, and ends its own recipe with `record`.

describe = xargs -r -d '\n' stat -L -c '%s %.9Y %n' 2>/dev/null
replace_if_changed = if cmp -s $@.new $@; then rm $@.new; else mv $@.new $@; fi

# $(call watch,COMPILER) renews the stamp if $$OPTIONS, the compiler or a recorded file has changed.
define watch
@mkdir -p $(@D)
@[ ! -f $@.files ] || cut -d ' ' -f 3- $@.files | $(describe) | cmp -s - $@.files || rm -f $@ $@.files
@{ printf '%s\n' "$$OPTIONS" "$$CPATH" "$$C_INCLUDE_PATH" "$$CPLUS_INCLUDE_PATH" "$$LIBRARY_PATH"; \
   command -v $(firstword $1); $1 --version; } >$@.new 2>&1; $(replace_if_changed)
endef

# The compiler's options that write the lists for `record`, as $1.d, $1.as and $1.ld. Make reads the first too.
list_included = -MD -MP -MF $1.d -Wa,--MD,$1.as
list_linked = -Wl,--dependency-file=$1.ld

# $(call record,STAMP,COMPILER,LISTS,SOURCES) notes the compiler's parts, the headers from outside the project, and
# what the assembler and the linker read apart from the sources.
record = @{ for part in cc1 cc1plus as ld; do command -v "$$($2 -print-prog-name=$$part)"; done; \
            sed -n 's/\\ / /g; s|^\(/.*\):$$|\1|p' $(3:=.d); cat $(3:=.as) | tr ' ' '\n'; sed -n 's/:$$//p' $(3:=.ld); \
          } 2>/dev/null | grep -v -e '^$(BUILD)/' -e '^$$' | grep -vxF $(addprefix -e ,$4) | sort -u | $(describe) >$1.files || :
