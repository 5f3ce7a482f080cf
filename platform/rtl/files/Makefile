# The coprocessor's RTL, as `isovp rtl` wrote it. Nothing here needs isovp.
#
#   make         replays the recorded run, and checks every answer and its cycle
#   make values  the same for RTL with a timing of its own
#   make lint    Verilator's lint, with all warnings on
#   make synth   Yosys's coarse synthesis, and its count of cells in synth.log
PACKAGES = isovp_cfg.sv isovp_pkg.sv
SOURCES = $(PACKAGES) $(filter-out $(PACKAGES),$(sort $(wildcard *.sv *.v)))

.PHONY: replay values lint synth clean

replay: obj_dir/replay
	obj_dir/replay

values: obj_dir/replay
	obj_dir/replay +values

obj_dir/replay: $(SOURCES) $(wildcard *.svh *.vh) tb/isovp_replay.sv
	verilator --binary --expand-limit 4 -Wno-fatal --top-module isovp_replay -o replay \
	    -MAKEFLAGS -s $(VERILATOR_FLAGS) $(SOURCES) tb/isovp_replay.sv

lint:
	verilator --lint-only -Wall --top-module isovp_coprocessor $(SOURCES)
	verilator --lint-only -Wall --timing --top-module isovp_replay $(SOURCES) tb/isovp_replay.sv

synth:
	yosys -q -e . -l synth.log -p 'read_verilog -sv -defer -I. $(SOURCES)' \
	    -p 'synth -top isovp_coprocessor -noshare -run :fine; check -assert; stat -width'

clean:
	rm -rf obj_dir synth.log
