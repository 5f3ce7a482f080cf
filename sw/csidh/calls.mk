# Lists in the image's manifest the steps and tasks that each algorithm calls, so that the ROM can leave out the
# others. The linker finds them: it links the firmware once for each algorithm, with every choice in main.c leading
# to that one, and drops what is then unreachable.
#
# Link-time optimisation inlines those functions, so such an image gets no lists, and keeps all commands.
ifeq ($(filter -flto%,$(CFLAGS) $(CPPFLAGS)),)
ifneq ($(filter curve controller,$(PARTITION)),)

CHOOSER := $(call object,$(TOP)csidh/main.c)
functions_of = $(CROSS)nm --defined-only $1 | sed -n 's/.* T //p'

$(BUILD)/calls.o: $(OBJECTS) $(LINKER_SCRIPT) $(TOP)csidh/calls.mk
	$(QUIET)set -e; \
	algorithms=$$($(CROSS)nm --undefined-only $(CHOOSER) | sed -n 's/.* U \(.*\)_algorithm$$/\1/p'); \
	$(CROSS)objcopy $$(for id in $$algorithms; do echo --redefine-sym $${id}_algorithm=$${id}_choice; done) \
	    $(CHOOSER) $(BUILD)/chooser.o; \
	$(call functions_of,$(call object,$(BUILD)/routines.c)) >$(BUILD)/callable; \
	for own in $$algorithms; do \
	    $(call link,$(OBJECTS:$(CHOOSER)=$(BUILD)/chooser.o)) -Wl,--strip-debug -o $(BUILD)/alone.elf \
	        $$(for id in $$algorithms; do echo -Wl,--defsym=$${id}_choice=$${own}_algorithm; done); \
	    called=$$($(call functions_of,$(BUILD)/alone.elf) | grep -xFf $(BUILD)/callable | tr '\n' ' '); \
	    printf 'ISOVP_MANIFEST("calls %s %s");\n' "$$own" "$$called"; \
	done >$(BUILD)/calls.c; \
	$(CROSS)gcc $(TARGET) $(CPPFLAGS) -include isovp.h -c -o $@ $(BUILD)/calls.c

$(IMAGE): $(BUILD)/calls.o

endif
endif
