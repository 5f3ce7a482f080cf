#!/bin/bash
# Places and routes the SDK's template project, on a prime of 13 bits and with its memories, on an iCE40 HX8K:
#   bench/ice40.sh build/bin/isovp
# It needs Debian's yosys and nextpnr-ice40, and fails if the design does not fit or cannot be routed.
set -euo pipefail

ISOVP=$(realpath "${1:?name the program isovp}")
export ISOVP
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

"$ISOVP" sdk .
sed -i 's/^const p = .*/const p = 2^13 - 1/' main.routines
make -s

# The part has no DSP blocks, and its LUTs cannot serve as memory.
# So the multiplier is no wider than the prime, and the queue is short.
"$ISOVP" rtl scenario.toml --out rtl --set power.technology=fpga7 --set multiplier.kind=barrett \
    --set coprocessor.queue_depth=1
cd rtl
yosys -q -w . -p "read_verilog -sv -defer -I. $(xargs <files.f); hierarchy -top isovp_coprocessor
                  delete -output isovp_coprocessor/trace_*; synth_ice40 -top isovp_coprocessor -json design.json"
nextpnr-ice40 --hx8k --package ct256 --json design.json --asc design.asc --seed 1 --quiet --log route.log
grep -E '(ICESTORM_LC|ICESTORM_RAM|SB_IO):.*%' route.log
grep 'Max frequency' route.log | tail -1
