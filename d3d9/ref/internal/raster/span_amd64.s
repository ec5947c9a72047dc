// The twins of Span.Weigh and Span.Interpolate. DI is the span, SI the run in hand, and R8 how
// many runs are left. AX is the offset of a quad in a row, in bytes, and CX that of the run's end.

#include "go_asm.h"
#include "textflag.h"

#define FIRST_RUN \
	MOVQ Span_Runs(DI), SI; \
	MOVQ (Span_Runs+8)(DI), R8

#define FIRST_QUAD \
	MOVQ Run_From(SI), AX; \
	MOVQ Run_To(SI), CX;   \
	SHLQ $4, AX;           \
	SHLQ $4, CX

#define NEXT_RUN \
	ADDQ $Run__size, SI; \
	DECQ R8;             \
	JNE  run;            \
	VZEROUPPER;          \
	RET

// STEPS spreads a corner's changes over a quad: (0, right, 0, right) and (0, 0, down, down).
#define STEPS(corner, right, down) \
	VBROADCASTSS (Run_right+4*corner)(SI), right; \
	VBROADCASTSS (Run_down+4*corner)(SI), down;   \
	VBLENDPS     $0x5, X12, right, right;         \
	VBLENDPS     $0x3, X12, down, down

#define SHARE(corner, right, down, x) \
	VBROADCASTSS (Span_shares+4*corner)(DI)(AX*1), x; \
	VADDPS       right, x, x;                         \
	VADDPS       down, x, x

TEXT ·weighAVX2(SB), NOSPLIT, $0-8
	MOVQ         s+0(FP), DI
	VXORPS       X12, X12, X12
	MOVL         $0x3f800000, DX
	VMOVD        DX, X13
	VPBROADCASTD X13, X13        // 1
	FIRST_RUN

run:
	STEPS(0, X6, X7)
	STEPS(1, X8, X9)
	STEPS(2, X10, X11)
	FIRST_QUAD

quad:
	SHARE(0, X6, X7, X0)
	SHARE(1, X8, X9, X1)
	SHARE(2, X10, X11, X2)
	VADDPS  X1, X0, X0
	VADDPS  X2, X0, X0
	VDIVPS  X0, X13, X0
	VMULPS  X0, X1, X1
	VMULPS  X0, X2, X2
	VMOVUPS X0, Span_W(DI)(AX*1)
	VMOVUPS X1, Span_weight1(DI)(AX*1)
	VMOVUPS X2, Span_weight2(DI)(AX*1)
	ADDQ    $16, AX
	CMPQ    AX, CX
	JLT     quad
	NEXT_RUN

// It takes two quads at a time. What it writes past the end of a run, the next run replaces.
TEXT ·interpolateAVX2(SB), NOSPLIT, $0-32
	MOVQ  s+0(FP), DI
	MOVQ  out+8(FP), R9
	MOVQ  slot+16(FP), R10
	MOVQ  components+24(FP), R11
	IMULQ $gradient__size, R10
	FIRST_RUN

run:
	MOVQ Run_slots(SI), BX
	ADDQ R10, BX
	XORL R12, R12

component:
	MOVQ         (R9)(R12*8), DX
	VBROADCASTSS gradient_first(BX)(R12*4), Y2
	VBROADCASTSS gradient_to1(BX)(R12*4), Y3
	VBROADCASTSS gradient_to2(BX)(R12*4), Y4
	FIRST_QUAD

quads:
	VMULPS  Span_weight1(DI)(AX*1), Y3, Y0
	VMULPS  Span_weight2(DI)(AX*1), Y4, Y1
	VADDPS  Y0, Y2, Y0
	VADDPS  Y1, Y0, Y0
	VMOVUPS Y0, (DX)(AX*1)
	ADDQ    $32, AX
	CMPQ    AX, CX
	JLT     quads
	INCQ    R12
	CMPQ    R12, R11
	JLT     component
	NEXT_RUN
