// The depth test of one sample, a quad at a time.

#include "go_asm.h"
#include "textflag.h"

DATA laneColumns<>+0(SB)/8, $0.0
DATA laneColumns<>+8(SB)/8, $1.0
DATA laneColumns<>+16(SB)/8, $0.0
DATA laneColumns<>+24(SB)/8, $1.0
GLOBL laneColumns<>(SB), RODATA|NOPTR, $32

DATA laneRows<>+0(SB)/8, $0.0
DATA laneRows<>+8(SB)/8, $0.0
DATA laneRows<>+16(SB)/8, $1.0
DATA laneRows<>+24(SB)/8, $1.0
GLOBL laneRows<>(SB), RODATA|NOPTR, $32

DATA laneBits<>+0(SB)/8, $0x0000000200000001
DATA laneBits<>+8(SB)/8, $0x0000000800000004
GLOBL laneBits<>(SB), RODATA|NOPTR, $16

DATA one<>+0(SB)/8, $1.0
GLOBL one<>(SB), RODATA|NOPTR, $8

DATA half<>+0(SB)/8, $0.5
GLOBL half<>(SB), RODATA|NOPTR, $8

#define PLANE(field) (depthPass_plane+field)(BX)

// RISE gives the change in depth along one axis, from the plane's origin to each lane's sample.
#define RISE(place, offsets, origin, slope, x, y) \
	VPBROADCASTD place(SI), x;    \
	VCVTDQ2PD    x, y;            \
	VADDPD       offsets, y, y;   \
	VBROADCASTSD PLANE(origin), Y4; \
	VSUBPD       Y4, y, y;        \
	VMULPD       slope, y, y

// PASS_IF adds to X5 the lanes that a comparison has left in X4, if such lanes pass.
#define PASS_IF(outcome) \
	VPBROADCASTD outcome(BX), X0; \
	VPAND        X0, X4, X4;      \
	VPOR         X4, X5, X5

TEXT ·testDepthAVX2(SB), NOSPLIT, $0-32
	MOVQ         pass+0(FP), BX
	MOVQ         quads_base+8(FP), SI
	MOVQ         quads_len+16(FP), R8
	MOVQ         depthPass_cells(BX), R9
	MOVQ         depthPass_pitch(BX), R10
	MOVQ         depthPass_shift(BX), CX
	VBROADCASTSD depthPass_dx(BX), Y6
	VADDPD       laneColumns<>(SB), Y6, Y6
	VBROADCASTSD depthPass_dy(BX), Y7
	VADDPD       laneRows<>(SB), Y7, Y7
	VBROADCASTSD PLANE(depthPlane_PerX), Y8
	VBROADCASTSD PLANE(depthPlane_PerY), Y9
	VBROADCASTSD PLANE(depthPlane_Depth), Y10
	VXORPD       Y11, Y11, Y11
	VBROADCASTSD one<>(SB), Y12
	VBROADCASTSD depthPass_maxDepth(BX), Y13
	VBROADCASTSD half<>(SB), Y14

loop:
	// X1: the incoming depths, as texture.QuantizeDepth gives them.
	RISE(quad_X, Y6, depthPlane_X, Y8, X0, Y0)
	RISE(quad_Y, Y7, depthPlane_Y, Y9, X1, Y1)
	VADDPD      Y0, Y10, Y0
	VADDPD      Y1, Y0, Y0
	VMAXPD      Y11, Y0, Y0
	VMINPD      Y12, Y0, Y0
	VMULPD      Y13, Y0, Y0
	VADDPD      Y14, Y0, Y0
	VCVTTPD2DQY Y0, X1

	// X2: the cells, from the rows at DI and DI+4*pitch. X3: their depths.
	MOVL    quad_Y(SI), DI
	IMULQ   R10, DI
	MOVL    quad_X(SI), AX
	ADDQ    AX, DI
	LEAQ    (R9)(DI*4), DI
	VMOVQ   (DI), X2
	VMOVHPS (DI)(R10*4), X2, X2
	VPSRLD  $8, X2, X3

	// X5: the lanes that pass and are covered.
	VPXOR        X5, X5, X5
	VPCMPGTD     X1, X3, X4
	PASS_IF(depthPass_less)
	VPCMPEQD     X1, X3, X4
	PASS_IF(depthPass_equal)
	VPCMPGTD     X3, X1, X4
	PASS_IF(depthPass_greater)
	MOVL         quad_Covered(SI), AX
	SHRL         CX, AX
	VMOVD        AX, X4
	VPBROADCASTD X4, X4
	VPAND        laneBits<>(SB), X4, X4
	VPCMPEQD     laneBits<>(SB), X4, X4
	VPAND        X4, X5, X5

	// The covered lanes that fail are covered no more.
	VPXOR     X5, X4, X4
	VMOVMSKPS X4, AX
	SHLL      CX, AX
	XORL      AX, quad_Covered(SI)

	// Those that pass get their depth, beside the stencil value that they have.
	VPBROADCASTD depthPass_writes(BX), X0
	VPAND        X0, X5, X5
	VPXOR        X3, X1, X1
	VPSLLD       $8, X1, X1
	VPAND        X5, X1, X1
	VPXOR        X1, X2, X2
	VMOVQ        X2, (DI)
	VMOVHPS      X2, (DI)(R10*4)

	ADDQ $quad__size, SI
	DECQ R8
	JNE  loop
	VZEROUPPER
	RET
