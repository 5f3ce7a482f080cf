// The codes of the programming model.
package isovp_pkg;

  localparam int Arguments = 8;
  localparam int FirstRoutine = 16;

  localparam logic [7:0] OpMul = 0;
  localparam logic [7:0] OpAdd = 1;
  localparam logic [7:0] OpSub = 2;
  localparam logic [7:0] OpSelect = 4;
  localparam logic [7:0] OpScale = 5;
  localparam logic [7:0] OpEnter = 6;
  localparam logic [7:0] OpLeave = 7;
  localparam logic [7:0] OpIsZero = 8;
  localparam logic [7:0] OpConstant = 9;
  localparam logic [7:0] OpBit = 10;
  localparam logic [7:0] OpIndex = 11;
  localparam logic [7:0] OpLoad = 12;
  localparam logic [7:0] OpPlus = 13;
  localparam logic [7:0] OpMinus = 14;
  localparam logic [7:0] OpTimes = 15;
  localparam logic [7:0] OpAnd = 16;
  localparam logic [7:0] OpOr = 17;
  localparam logic [7:0] OpXor = 18;
  localparam logic [7:0] OpShiftLeft = 19;
  localparam logic [7:0] OpShiftRight = 20;
  localparam logic [7:0] OpEqual = 21;
  localparam logic [7:0] OpUnequal = 22;
  localparam logic [7:0] OpLess = 23;
  localparam logic [7:0] OpGreater = 24;
  localparam logic [7:0] OpAtMost = 25;
  localparam logic [7:0] OpAtLeast = 26;
  localparam logic [7:0] OpJumpIfZero = 27;
  localparam logic [7:0] OpJumpIfLess = 28;
  localparam logic [7:0] OpFinish = 29;

  localparam logic [2:0] NoError = 0;
  localparam logic [2:0] UnknownCommand = 1;
  localparam logic [2:0] BadSlot = 2;
  localparam logic [2:0] Overlap = 3;
  localparam logic [2:0] BadIndex = 4;
  localparam logic [2:0] NotReduced = 5;
  localparam logic [2:0] QueueOverflow = 6;

endpackage
