# The rules behind the project's Makefile.
include sdk/isovp.mk

# `make V=1` shows the commands.
QUIET := $(if $(V),,@)

choose = $(if $(filter $($1),$2),,$(error $1 is '$($1)'; choose one of: $2))
$(call choose,CORE,rocket ibex)
$(call choose,PARTITION,controller curve field ise software)
$(call choose,LINK,bus custom)
$(call choose,ARITHMETIC,montgomery-asm montgomery-c radix-asm radix-c)

TARGET := $(if $(filter ibex,$(CORE)),-march=rv32imac -mabi=ilp32,-march=rv64imac -mabi=lp64) \
          -misa-spec=2.2 -mcmodel=medany --specs=picolibc.specs -ffunction-sections -fdata-sections -Isdk/include -Ibuild
LINKING := -nostartfiles -Wl,--defsym=__stack_size=$(STACK),--gc-sections,--no-warn-rwx-segments -T sdk/link.ld
LIBRARY := sdk/start.S sdk/board.c sdk/fault.c $(if $(ROUTINES),build/routines.c build/manifest.c)

ifeq ($(filter $(PARTITION),ise software),)
    TARGET += $(if $(filter custom,$(LINK)),-DISOVP_CUSTOM_LINK)
    LIBRARY += sdk/coprocessor.c
else ifneq ($(ROUTINES),)
    KIND := $(if $(filter ise,$(PARTITION)),montgomery-asm,$(ARITHMETIC))
    FORM := $(firstword $(subst -, ,$(KIND)))
    TARGET += -DISOVP_SOFTWARE $(if $(filter radix,$(FORM)),-DRADIX_WORD_BITS=$(if $(filter %-c,$(KIND)),32,__riscv_xlen))
    LIBRARY += sdk/software/slots.c sdk/software/$(FORM)_form.c \
               $(if $(filter %-c,$(KIND)),sdk/software/$(FORM).c,build/$(FORM).S)
endif

firmware.elf: $(SOURCES) $(HEADERS) $(ROUTINES) build/options $(wildcard sdk/*.* sdk/*/*.* sdk/*/*/*.*)
	@echo "Building $@ for $(CORE), partition $(PARTITION)"
	$(if $(ROUTINES),$(QUIET)$(ISOVP) compile --partition $(PARTITION) --out build $(ROUTINES))
	$(QUIET)$(CROSS)gcc $(TARGET) $(CFLAGS) $(LINKING) -o $@ $(SOURCES) $(LIBRARY) $(LDLIBS)

# It changes only when the options do.
build/options: export OPTIONS = $(PARTITION) $(TARGET) $(CFLAGS) $(LINKING) $(SOURCES) $(ROUTINES) $(LIBRARY)
build/options: always
	@mkdir -p build
	@[ -f $@ ] && [ "$$(cat $@)" = "$$OPTIONS" ] || printf '%s\n' "$$OPTIONS" >$@

run: firmware.elf
	$(QUIET)$(ISOVP) run scenario.toml

clean:
	rm -rf build firmware.elf

.PHONY: always run clean
