// The twins of arithmetic.go. Operands are in Go's order: VSUBPS b, a, out computes a - b.

#include "go_asm.h"
#include "textflag.h"
#include "avx2_amd64.h"

// BINARY is the whole of a twin that combines the rows at SI and BX into the row at DI.
#define BINARY(operation) \
	BEGIN;                        \
loop:                             \
	VMOVUPS   (SI)(AX*1), Y0;     \
	operation (BX)(AX*1), Y0, Y0; \
	VMOVUPS   Y0, (DI)(AX*1);     \
	NEXT(8, loop)

TEXT ·fillAVX2(SB), NOSPLIT, $0-20
	MOVQ         out+8(FP), DI
	VBROADCASTSS v+16(FP), Y0
	BEGIN

loop:
	VMOVUPS Y0, (DI)(AX*1)
	NEXT(8, loop)

TEXT ·addAVX2(SB), NOSPLIT, $0-32
	MOVQ out+8(FP), DI
	MOVQ a+16(FP), SI
	MOVQ b+24(FP), BX
	BINARY(VADDPS)

TEXT ·subAVX2(SB), NOSPLIT, $0-32
	MOVQ out+8(FP), DI
	MOVQ a+16(FP), SI
	MOVQ b+24(FP), BX
	BINARY(VSUBPS)

TEXT ·mulAVX2(SB), NOSPLIT, $0-32
	MOVQ out+8(FP), DI
	MOVQ a+16(FP), SI
	MOVQ b+24(FP), BX
	BINARY(VMULPS)

TEXT ·divAVX2(SB), NOSPLIT, $0-32
	MOVQ out+8(FP), DI
	MOVQ a+16(FP), SI
	MOVQ b+24(FP), BX
	BINARY(VDIVPS)

TEXT ·minAVX2(SB), NOSPLIT, $0-32
	MOVQ out+8(FP), DI
	MOVQ a+16(FP), SI
	MOVQ b+24(FP), BX
	BINARY(VMINPS)

TEXT ·maxAVX2(SB), NOSPLIT, $0-32
	MOVQ out+8(FP), DI
	MOVQ a+16(FP), SI
	MOVQ b+24(FP), BX
	BINARY(VMAXPS)

TEXT ·mulAddAVX2(SB), NOSPLIT, $0-40
	MOVQ out+8(FP), DI
	MOVQ a+16(FP), SI
	MOVQ b+24(FP), BX
	MOVQ c+32(FP), R8
	BEGIN

loop:
	VMOVUPS (SI)(AX*1), Y0
	VMULPS  (BX)(AX*1), Y0, Y0
	VADDPS  (R8)(AX*1), Y0, Y0
	VMOVUPS Y0, (DI)(AX*1)
	NEXT(8, loop)

TEXT ·lerpAVX2(SB), NOSPLIT, $0-40
	MOVQ out+8(FP), DI
	MOVQ a+16(FP), SI
	MOVQ b+24(FP), BX
	MOVQ t+32(FP), R8
	BEGIN

loop:
	VMOVUPS (SI)(AX*1), Y0
	VMOVUPS (BX)(AX*1), Y1
	LERP(Y0, Y1, (R8)(AX*1))
	VMOVUPS Y1, (DI)(AX*1)
	NEXT(8, loop)

TEXT ·affineAVX2(SB), NOSPLIT, $0-32
	MOVQ         out+8(FP), DI
	MOVQ         a+16(FP), SI
	VBROADCASTSS factor+24(FP), Y1
	VBROADCASTSS offset+28(FP), Y2
	BEGIN

loop:
	VMULPS  (SI)(AX*1), Y1, Y0
	VADDPS  Y2, Y0, Y0
	VMOVUPS Y0, (DI)(AX*1)
	NEXT(8, loop)

TEXT ·clampAVX2(SB), NOSPLIT, $0-32
	MOVQ         out+8(FP), DI
	MOVQ         a+16(FP), SI
	VBROADCASTSS lo+24(FP), Y1
	VBROADCASTSS hi+28(FP), Y2
	BEGIN

loop:
	VMOVUPS (SI)(AX*1), Y0
	VMAXPS  Y1, Y0, Y0     // gives lo for NaN
	VMINPS  Y0, Y2, Y0
	VMOVUPS Y0, (DI)(AX*1)
	NEXT(8, loop)

#define AT_LEAST $0x1d
#define GREATER  $0x1e

TEXT ·ifNotNegativeAVX2(SB), NOSPLIT, $0-40
	MOVQ   out+8(FP), DI
	MOVQ   test+16(FP), R8
	MOVQ   a+24(FP), SI
	MOVQ   b+32(FP), BX
	VXORPS Y2, Y2, Y2
	BEGIN

loop:
	VMOVUPS   (R8)(AX*1), Y1
	VCMPPS    AT_LEAST, Y2, Y1, Y1
	VMOVUPS   (BX)(AX*1), Y0
	VBLENDVPS Y1, (SI)(AX*1), Y0, Y0
	VMOVUPS   Y0, (DI)(AX*1)
	NEXT(8, loop)

TEXT ·absAVX2(SB), NOSPLIT, $0-24
	MOVQ out+8(FP), DI
	MOVQ a+16(FP), SI
	SPLAT32($0x7fffffff, X1, Y1)
	BEGIN

loop:
	VANDPS  (SI)(AX*1), Y1, Y0
	VMOVUPS Y0, (DI)(AX*1)
	NEXT(8, loop)

TEXT ·sqrtAVX2(SB), NOSPLIT, $0-24
	MOVQ out+8(FP), DI
	MOVQ a+16(FP), SI
	BEGIN

loop:
	VSQRTPS (SI)(AX*1), Y0
	VMOVUPS Y0, (DI)(AX*1)
	NEXT(8, loop)

TEXT ·floorAVX2(SB), NOSPLIT, $0-24
	MOVQ out+8(FP), DI
	MOVQ a+16(FP), SI
	BEGIN

loop:
	VROUNDPS ROUND_DOWN, (SI)(AX*1), Y0
	VMOVUPS  Y0, (DI)(AX*1)
	NEXT(8, loop)

TEXT ·roundToHalfAVX2(SB), NOSPLIT, $0-24
	MOVQ out+8(FP), DI
	MOVQ a+16(FP), SI
	BEGIN

loop:
	VMOVUPS   (SI)(AX*1), Y0
	VCVTPS2PH $0, Y0, X0
	VCVTPH2PS X0, Y0
	VMOVUPS   Y0, (DI)(AX*1)
	NEXT(8, loop)

// The series work in float64, on four lanes at a time. TERM is one step of a polynomial in Y1,
// whose sum is Y2. R8 points to the constants.
#define TERM(table, n) \
	VMULPD       Y1, Y2, Y2;          \
	VBROADCASTSD (table+8*n)(R8), Y3; \
	VADDPD       Y3, Y2, Y2

TEXT ·log2AVX2(SB), NOSPLIT, $0-24
	MOVQ         out+8(FP), DI
	MOVQ         a+16(FP), SI
	LEAQ         ·series(SB), R8
	VBROADCASTSD seriesConstants_sqrt2(R8), Y6
	VBROADCASTSD seriesConstants_perSqrt2(R8), Y7
	VBROADCASTSD seriesConstants_twoPerLn2(R8), Y8
	SPLAT64(ONE_64, X9, Y9)
	SPLAT64($0x000fffffffffffff, X10, Y10)         // the fraction's bits
	SPLAT64($0x4330000000000000, X11, Y11)         // 2⁵², whose last bit is worth 1
	SPLAT64($0x43300000000003ff, X12, Y12)         // the same plus the exponent's bias
	SPLAT32(LARGEST_32, X13, Y13)
	BEGIN

loop:
	VMOVUPS      (SI)(AX*1), X0
	VXORPS       X5, X5, X5
	VCMPPS       GREATER, X5, X0, X14
	VMINPS       X13, X0, X0
	VCVTPS2PD    X0, Y0
	VMULPD       Y6, Y0, Y0
	VPSRLQ       $52, Y0, Y4
	VPOR         Y11, Y4, Y4
	VSUBPD       Y12, Y4, Y4                         // exponent
	VPAND        Y10, Y0, Y0
	VPOR         Y9, Y0, Y0
	VMULPD       Y7, Y0, Y0                          // nearOne
	VADDPD       Y9, Y0, Y1
	VSUBPD       Y9, Y0, Y0
	VDIVPD       Y1, Y0, Y0                          // s
	VMULPD       Y0, Y0, Y1
	VBROADCASTSD (seriesConstants_log+8*5)(R8), Y2
	TERM(seriesConstants_log, 4)
	TERM(seriesConstants_log, 3)
	TERM(seriesConstants_log, 2)
	TERM(seriesConstants_log, 1)
	TERM(seriesConstants_log, 0)
	VMULPD       Y8, Y0, Y0
	VMULPD       Y2, Y0, Y0
	VADDPD       Y0, Y4, Y0
	VCVTPD2PSY   Y0, X0
	VSUBPS       X13, X5, X5                         // the lowest float32
	VBLENDVPS    X14, X0, X5, X0
	VMOVUPS      X0, (DI)(AX*1)
	NEXT(4, loop)

TEXT ·exp2AVX2(SB), NOSPLIT, $0-32
	MOVQ         out+8(FP), DI
	MOVQ         a+16(FP), SI
	VBROADCASTSD factor+24(FP), Y6
	LEAQ         ·series(SB), R8
	VBROADCASTSD seriesConstants_leastExponent(R8), Y7
	VBROADCASTSD seriesConstants_greatestExponent(R8), Y8
	VBROADCASTSD seriesConstants_ln2(R8), Y9
	SPLAT64(HALF_64, X10, Y10)
	SPLAT64($0x43300000000003ff, X11, Y11)                // adding it leaves a biased exponent in the last bits
	BEGIN

loop:
	VCVTPS2PD    (SI)(AX*1), Y0
	VMULPD       Y6, Y0, Y0
	VMAXPD       Y7, Y0, Y0
	VMINPD       Y8, Y0, Y0
	VADDPD       Y10, Y0, Y4
	VROUNDPD     ROUND_DOWN, Y4, Y4                // whole
	VSUBPD       Y4, Y0, Y1
	VMULPD       Y9, Y1, Y1
	VADDPD       Y11, Y4, Y4
	VPSLLQ       $52, Y4, Y4                       // power
	VBROADCASTSD (seriesConstants_exp+8*8)(R8), Y2
	TERM(seriesConstants_exp, 7)
	TERM(seriesConstants_exp, 6)
	TERM(seriesConstants_exp, 5)
	TERM(seriesConstants_exp, 4)
	TERM(seriesConstants_exp, 3)
	TERM(seriesConstants_exp, 2)
	TERM(seriesConstants_exp, 1)
	TERM(seriesConstants_exp, 0)
	VMULPD       Y4, Y2, Y2
	VCVTPD2PSY   Y2, X0
	VMOVUPS      X0, (DI)(AX*1)
	NEXT(4, loop)
