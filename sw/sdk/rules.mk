# The rules that build firmware: for a project's Makefile, for the built-in protocols and for the tests. The
# including Makefile names SOURCES and ROUTINES. `make V=1` shows the commands.
SDK := $(patsubst %/,%,$(dir $(lastword $(MAKEFILE_LIST))))
-include $(SDK)/isovp.mk

CORE ?= rocket
PARTITION ?= controller
LINK ?= bus
ARITHMETIC ?= montgomery-asm
BATCH ?= no
STACK ?= 65536
ARGUMENT_BYTES ?= 0
CXXFLAGS ?= $(filter-out -std=%,$(CFLAGS))
BUILD := build
IMAGE := firmware.elf
QUIET := $(if $(V),,@)
ANNOUNCE := echo

# All cores, unless the command line or a calling make says how many. `clean` must not run beside other goals.
ifeq ($(MAKELEVEL)$(filter clean,$(MAKECMDGOALS)),0)
    MAKEFLAGS += -j$(or $(shell nproc),1)
endif

choose = $(if $(filter $($1),$2),,$(error $1 is '$($1)'; choose one of: $2))
$(call choose,CORE,rocket ibex cortex-m4 cortex-a72)
$(call choose,PARTITION,controller curve field vector ise software)
$(call choose,LINK,bus custom)
$(call choose,ARITHMETIC,montgomery-asm montgomery-c radix-asm radix-c)
$(call choose,BATCH,no yes)
IN_BATCH := $(filter yes,$(BATCH))
ifeq ($(PARTITION),vector)
    $(if $(filter rocket,$(CORE)),,$(error PARTITION cannot be vector on $(CORE), since only rocket has that unit))
else ifneq ($(IN_BATCH),)
    $(error BATCH=yes needs the lanes of PARTITION=vector)
endif

# Make splits a name at a space, and it and the shell give these characters a meaning.
SPECIAL := ' " ` $$ \# % : ; ( ) & | < > * ? [ = $(subst x,\,x)
has_special = $(strip $(filter -%,$1)$(foreach character,$(SPECIAL),$(findstring $(character),$1)))
unusable = $(if $(call has_special,$1),$1,$(if $(wildcard $1),,$(wildcard $1\ *)))
ifeq ($(filter clean,$(MAKECMDGOALS)),)
    $(foreach name,$(SOURCES) $(ROUTINES),$(if $(call unusable,$(name)),\
        $(error make cannot use the file name $(call unusable,$(name)); rename it, with letters, digits, _ and - only)))
endif

# It gives CROSS, the options in ARCHITECTURE, the files in START_UP and LINKER_SCRIPT, WORD_BITS, and in
# ASSEMBLY the ending of the generated arithmetic's name.
include $(SDK)/$(if $(filter cortex-%,$(CORE)),$(CORE),riscv).mk
include $(SDK)/watch.mk
RULES := $(MAKEFILE_LIST)

TARGET := $(ARCHITECTURE) --specs=picolibc.specs -ffunction-sections -fdata-sections -I$(SDK)/include -I$(BUILD) $(INCLUDES)
LINKING := -nostartfiles $(MEMORY_MB:%=-Xlinker --defsym=__memory_mb=%) -Wl,--defsym=__stack_size=$(STACK),--gc-sections,--no-warn-rwx-segments -T $(LINKER_SCRIPT)

# The SDK's files are linked before the project's own, except for the software arithmetic and RUNTIME.
LIBRARY := $(START_UP) $(SDK)/fault.c
GENERATED := $(if $(ROUTINES),$(BUILD)/manifest.c $(BUILD)/$(if $(IN_BATCH),batch_)routines.c)
ifeq ($(filter $(PARTITION),vector ise software),)
    TARGET += $(if $(filter custom,$(LINK)),-DISOVP_CUSTOM_LINK)
    LIBRARY += $(SDK)/coprocessor.c
else ifneq ($(ROUTINES),)
    KIND := $(if $(filter ise,$(PARTITION)),montgomery-asm,$(if $(filter vector,$(PARTITION)),vector-asm,$(ARITHMETIC)))
    FORM := $(if $(filter radix-c,$(KIND)),wide_radix,$(firstword $(subst -, ,$(KIND))))
    TARGET += -DISOVP_SOFTWARE $(if $(filter radix,$(FORM)),-DRADIX_WORD_BITS=$(WORD_BITS)) $(if $(filter radix-c,$(KIND)),-DISOVP_WIDE_RADIX)
    TARGET += $(if $(filter software,$(PARTITION)),-DISOVP_ARITHMETIC=$(ARITHMETIC)) $(if $(IN_BATCH),-DISOVP_BATCH)
    SOFTWARE := $(SDK)/software/$(if $(IN_BATCH),batch_)slots.c $(SDK)/software/$(FORM)_form.c \
                $(if $(filter %-c,$(KIND)),$(SDK)/software/$(FORM).c,$(BUILD)/$(FORM)$(ASSEMBLY))
endif

# What a program does not call of these is left out of its image.
RUNTIME := $(SDK)/system.c
ifneq ($(ARGUMENT_BYTES),0)
    TARGET += -DISOVP_ARGUMENT_BYTES=$(ARGUMENT_BYTES)
    LINKING += -Wl,--wrap=main
    RUNTIME += $(SDK)/arguments.c
endif
is_cxx = $(filter %.cpp %.cc %.cxx,$1)
BARE_CXX := -fno-exceptions -fno-rtti -fno-threadsafe-statics -fno-use-cxa-atexit
ifneq ($(call is_cxx,$(SOURCES)),)
    ifeq ($(filter clean,$(MAKECMDGOALS))$(shell command -v $(CROSS)g++),)
        $(error C++ for $(CORE) needs $(CROSS)g++; install the package $(or $(CXX_PACKAGE),that has it))
    endif
    RUNTIME += $(SDK)/cxx_runtime.cpp
endif

ALL_SOURCES := $(LIBRARY) $(GENERATED) $(SOURCES) $(SOFTWARE) $(RUNTIME)
ROUTINES_STAMP := $(if $(ROUTINES),$(BUILD)/routines.stamp)

# An object is named for its source's whole path. An object or an archive among the sources stands for itself.
object = $(if $(filter %.o %.a,$1),$1,$(BUILD)/objects/$(subst /,+,$(patsubst $(BUILD)/%,generated/%,$1)).o)
OBJECTS := $(foreach source,$(ALL_SOURCES),$(call object,$(source)))
LISTS := $(basename $(filter $(BUILD)/%,$(OBJECTS)))

link = $(CROSS)gcc $(TARGET) $(CPPFLAGS) $(CFLAGS) $(LINKING) $(LDFLAGS) $1 $(LDLIBS)

# The including Makefile may add objects that are made from the others, as prerequisites in $(BUILD).
$(IMAGE): $(OBJECTS) $(LINKER_SCRIPT) $(BUILD)/options
	@$(ANNOUNCE) "Building $@ for $(CORE), partition $(PARTITION)"
	$(QUIET)$(call link,$(OBJECTS) $(filter-out $(OBJECTS),$(filter $(BUILD)/%.o,$^))) -o $@ \
	    $(call list_linked,$(BUILD)/image)
	$(call record,$(BUILD)/options,$(CROSS)gcc,$(LISTS) $(BUILD)/image,$(ALL_SOURCES))

define compile
$(call object,$1): $1 $(BUILD)/options $(RULES) | $(ROUTINES_STAMP)
	$(QUIET)$$(CROSS)$(if $(call is_cxx,$1),g++ $$(BARE_CXX),gcc) $$(TARGET) $$(CPPFLAGS) \
	    $(if $(call is_cxx,$1),$$(CXXFLAGS),$$(CFLAGS)) $$(PATHS) $$(call list_included,$$(basename $$@)) -c -o $$@ $$<
endef
$(foreach source,$(filter-out %.o %.a,$(ALL_SOURCES)),$(eval $(call compile,$(source))))
-include $(LISTS:=.d)

# `isovp compile` leaves a file alone if its content stays the same. The empty recipe makes make look at it again.
$(BUILD)/routines.stamp: $(ROUTINES) $(BUILD)/options $(BUILD)/generator
	$(QUIET)$(ISOVP) compile --partition $(PARTITION) --out $(BUILD) $(ROUTINES)
	@touch $@
$(addprefix $(BUILD)/,manifest.c routines.c batch_routines.c routines.h arithmetic.h montgomery$(ASSEMBLY) radix.S vector.S): $(ROUTINES_STAMP) ;

$(BUILD)/generator: always | $(BUILD)/options
	@command -v $(ISOVP) | $(describe) >$@.new; $(replace_if_changed)

$(BUILD)/options: export OPTIONS = $(PARTITION) $(CROSS) $(TARGET) $(CPPFLAGS) $(CFLAGS) $(CXXFLAGS) $(LINKING) $(LDFLAGS) $(LDLIBS) $(ALL_SOURCES) $(ROUTINES)
$(BUILD)/options: always
	@mkdir -p $(BUILD)/objects
	$(call watch,$(CROSS)gcc)

run: $(IMAGE)
	$(QUIET)$(ISOVP) run scenario.toml

clean:
	rm -rf $(BUILD) $(IMAGE)

.PHONY: always run clean
.DELETE_ON_ERROR:
.SUFFIXES:
