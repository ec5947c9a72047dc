// The twins of packed.go and filter.go.

#include "go_asm.h"
#include "textflag.h"
#include "avx2_amd64.h"

// ROWS loads the four pointers of a Rows into R8 to R11.
#define ROWS(from) \
	MOVQ 0(from), R8;   \
	MOVQ 8(from), R9;   \
	MOVQ 16(from), R10; \
	MOVQ 24(from), R11

// LEVEL turns a row into bytes, given 0 in Y2, 1 in Y3, 255 in Y4 and 0.5 in Y5.
#define LEVEL(row, y) \
	VMOVUPS    (row)(AX*1), y; \
	VMAXPS     Y2, y, y;       \
	VMINPS     Y3, y, y;       \
	VMULPS     Y4, y, y;       \
	VADDPS     Y5, y, y;       \
	VCVTTPS2DQ y, y

#define APPEND_LEVEL(row) \
	VPSLLD $8, Y0, Y0; \
	LEVEL(row, Y1);    \
	VPOR   Y1, Y0, Y0

TEXT ·packAVX2(SB), NOSPLIT, $0-24
	MOVQ   out+8(FP), DI
	MOVQ   colors+16(FP), SI
	ROWS(SI)
	VXORPS Y2, Y2, Y2
	SPLAT32(ONE_32, X3, Y3)
	SPLAT32($0x437f0000, X4, Y4)
	SPLAT32(HALF_32, X5, Y5)
	BEGIN

loop:
	LEVEL(R11, Y0)
	APPEND_LEVEL(R8)
	APPEND_LEVEL(R9)
	APPEND_LEVEL(R10)
	VMOVDQU Y0, (DI)(AX*1)
	NEXT(8, loop)

// CHANNEL loads a channel's multiplier into Y12 and its factor into Y13, from the Unorm at BX.
#define CHANNEL(c) \
	VPBROADCASTD (Unorm_multipliers+4*c)(BX), Y12; \
	VBROADCASTSS (Unorm_factors+4*c)(BX), Y13

// The product of red or alpha lands in the upper 16 bits, so their factors are divided by 2¹⁶.
#define UPPER_CHANNEL(c) \
	CHANNEL(c); \
	VMULPS Y14, Y13, Y13

#define PER_65536 $0x37800000

// UNPACK takes that channel out of eight packed colours.
#define UNPACK(packed, y) \
	VPMADDUBSW Y12, packed, y; \
	VCVTDQ2PS  y, y;           \
	VMULPS     Y13, y, y

#define UNPACK_TO(row) \
	UNPACK(Y0, Y1); \
	VMOVUPS Y1, (row)(AX*1)

TEXT ·unpackAVX2(SB), NOSPLIT, $0-32
	MOVQ out+8(FP), DI
	MOVQ packed+16(FP), SI
	MOVQ u+24(FP), BX
	ROWS(DI)
	SPLAT32(PER_65536, X14, Y14)
	BEGIN

loop:
	VMOVDQU (SI)(AX*1), Y0
	UPPER_CHANNEL(0)
	UNPACK_TO(R8)
	CHANNEL(1)
	UNPACK_TO(R9)
	CHANNEL(2)
	UNPACK_TO(R10)
	UPPER_CHANNEL(3)
	UNPACK_TO(R11)
	NEXT(8, loop)

#define PLACE(y, field) \
	VPAND   Y8, y, y;  \
	VPMAXSD Y9, y, y;  \
	VPMINSD Y10, y, y; \
	VPMULLD Y11, y, y; \
	VMOVDQU y, field(DI)(AX*1)

TEXT ·locateAVX2(SB), NOSPLIT, $0-32
	MOVQ         out+8(FP), DI
	MOVQ         at+16(FP), SI
	MOVQ         grid+24(FP), BX
	VBROADCASTSS grid_size(BX), Y6
	VBROADCASTSS grid_offset(BX), Y7
	VPBROADCASTD grid_mask(BX), Y8
	VPBROADCASTD grid_lowest(BX), Y9
	VPBROADCASTD grid_last(BX), Y10
	VPBROADCASTD grid_stride(BX), Y11
	SPLAT32($-const_farthest, X12, Y12)
	SPLAT32($const_farthest, X13, Y13)
	VCVTDQ2PS    Y12, Y12
	VCVTDQ2PS    Y13, Y13
	SPLAT32($1, X14, Y14)
	BEGIN

loop:
	VMOVUPS    (SI)(AX*1), Y0
	VMAXPS     Y12, Y0, Y0
	VMINPS     Y13, Y0, Y0
	VMULPS     Y6, Y0, Y0
	VSUBPS     Y7, Y0, Y0
	VROUNDPS   ROUND_DOWN, Y0, Y1
	VSUBPS     Y1, Y0, Y0
	VMOVUPS    Y0, Neighbors_Share(DI)(AX*1)
	VCVTTPS2DQ Y1, Y1
	VPADDD     Y14, Y1, Y2
	PLACE(Y1, Neighbors_First)
	PLACE(Y2, Neighbors_Second)
	NEXT(8, loop)

DATA laneOffsets<>+0(SB)/8, $0x0000000400000000
DATA laneOffsets<>+8(SB)/8, $0x0000000c00000008
DATA laneOffsets<>+16(SB)/8, $0x0000001400000010
DATA laneOffsets<>+24(SB)/8, $0x0000001c00000018
GLOBL laneOffsets<>(SB), RODATA|NOPTR, $32

// GATHER loads the texels at a row plus a column, for the lanes that Y11 marks as in use.
#define GATHER(row, column, y) \
	VMOVDQU    row(R13)(AX*1), Y4;         \
	VPADDD     column(R12)(AX*1), Y4, Y4;  \
	VMOVDQA    Y11, Y5;                    \
	VPXOR      y, y, y;                    \
	VPGATHERDD Y5, (SI)(Y4*4), y

// BLEND_TO filters one channel of the texels in Y0 to Y3, by the shares in Y9 and Y10.
#define BLEND_TO(row) \
	UNPACK(Y0, Y4);    \
	UNPACK(Y1, Y5);    \
	UNPACK(Y2, Y6);    \
	UNPACK(Y3, Y7);    \
	LERP(Y4, Y5, Y9);  \
	LERP(Y6, Y7, Y9);  \
	LERP(Y5, Y7, Y10); \
	VMOVUPS Y7, (row)(AX*1)

TEXT ·bilinearAVX2(SB), NOSPLIT, $0-48
	MOVQ out+8(FP), DI
	MOVQ texels+16(FP), SI
	MOVQ u+24(FP), BX
	MOVQ columns+32(FP), R12
	MOVQ rows+40(FP), R13
	ROWS(DI)
	SPLAT32(PER_65536, X14, Y14)
	BEGIN

loop:
	MOVL         CX, DX
	SUBL         AX, DX
	VMOVD        DX, X11
	VPBROADCASTD X11, Y11
	VPCMPGTD     laneOffsets<>(SB), Y11, Y11
	GATHER(Neighbors_First, Neighbors_First, Y0)
	GATHER(Neighbors_First, Neighbors_Second, Y1)
	GATHER(Neighbors_Second, Neighbors_First, Y2)
	GATHER(Neighbors_Second, Neighbors_Second, Y3)
	VMOVUPS      Neighbors_Share(R12)(AX*1), Y9
	VMOVUPS      Neighbors_Share(R13)(AX*1), Y10
	UPPER_CHANNEL(0)
	BLEND_TO(R8)
	CHANNEL(1)
	BLEND_TO(R9)
	CHANNEL(2)
	BLEND_TO(R10)
	UPPER_CHANNEL(3)
	BLEND_TO(R11)
	NEXT(8, loop)

// FLOAT_TEXEL loads the texel at a row plus a column.
#define FLOAT_TEXEL(row, column, x) \
	MOVL    row(R13)(AX*1), DX;    \
	ADDL    column(R12)(AX*1), DX; \
	SHLQ    $4, DX;                \
	VMOVUPS (SI)(DX*1), x

// This one takes a lane at a time, with its four channels in one register.
TEXT ·bilinearFloatsAVX2(SB), NOSPLIT, $0-40
	MOVQ out+8(FP), DI
	MOVQ texels+16(FP), SI
	MOVQ columns+24(FP), R12
	MOVQ rows+32(FP), R13
	ROWS(DI)
	BEGIN

loop:
	FLOAT_TEXEL(Neighbors_First, Neighbors_First, X0)
	FLOAT_TEXEL(Neighbors_First, Neighbors_Second, X1)
	FLOAT_TEXEL(Neighbors_Second, Neighbors_First, X2)
	FLOAT_TEXEL(Neighbors_Second, Neighbors_Second, X3)
	VBROADCASTSS Neighbors_Share(R12)(AX*1), X4
	VBROADCASTSS Neighbors_Share(R13)(AX*1), X5
	LERP(X0, X1, X4)
	LERP(X2, X3, X4)
	LERP(X1, X3, X5)
	VMOVSS       X3, (R8)(AX*1)
	VEXTRACTPS   $1, X3, (R9)(AX*1)
	VEXTRACTPS   $2, X3, (R10)(AX*1)
	VEXTRACTPS   $3, X3, (R11)(AX*1)
	NEXT(1, loop)
