# Builds the built-in protocol PROTOCOL, such as csidh512 or sikep434, from the folders beside this file.
TOP := $(filter-out ./,$(dir $(lastword $(MAKEFILE_LIST))))
FAMILY := $(if $(filter csidh%,$(PROTOCOL)),csidh,sike)

SOURCES := $(sort $(wildcard $(addprefix $(TOP),$(FAMILY)/*.c $(FAMILY)/*/*.c field/*.c hash/*.c workload/*.c)))
# Their order gives the commands their numbers.
ROUTINES := $(patsubst %,$(TOP)routines/%.routines,parameters/$(PROTOCOL) $(file <$(TOP)$(FAMILY)/routines.list))

INCLUDES := -I$(or $(TOP:/=),.)
# For the copies inside isovp, the image is the same wherever it was built, and small.
ifneq ($(TOP),)
    PATHS = "-ffile-prefix-map=$$PWD=." "-fdebug-prefix-map=$$PWD=."
    LDFLAGS += -Wl,--compress-debug-sections=zlib
endif
CFLAGS ?= -std=gnu11 -O2 -g -Wall -Wextra -DPICOLIBC_INTEGER_PRINTF_SCANF

include $(TOP)sdk/rules.mk
