//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// The low half of each register works on the position and the high half on the normal.
//
//	AX palette    SI source vertex    DI destination    CX vertices left
//	Y0, Y1, Y2    x, y and z, each repeated across its half
//	Y3 the sum    Y4 the weight left for the last matrix    Y14 lane order of a Point    Y15 ones

// The normal is loaded with the four bytes before it, since it ends the vertex and the slice may end there.
#define LOAD \
	VMOVUPS     Vertex_Position(SI), X2;           \
	VMOVUPS     (Vertex_Normal-4)(SI), X5;         \
	VPERMILPS   $0x39, X5, X5;                     \
	VINSERTF128 $1, X5, Y2, Y2;                    \
	VPERMILPS   $0x00, Y2, Y0;                     \
	VPERMILPS   $0x55, Y2, Y1;                     \
	VPERMILPS   $0xAA, Y2, Y2;                     \
	VXORPS      Y3, Y3, Y3;                        \
	VMOVAPS     Y15, Y4

// ADD adds the vertex, transformed by its k-th matrix and weighted, to the sum. An entry is 1<<7 bytes.
#define ADD(k, weight) \
	MOVBLZX (Vertex_Indices+k)(SI), DX; \
	SHLL    $7, DX;                     \
	ADDQ    AX, DX;                     \
	VMULPS  0(DX), Y0, Y5;              \
	VMULPS  32(DX), Y1, Y6;             \
	VMULPS  64(DX), Y2, Y7;             \
	VADDPS  Y6, Y5, Y5;                 \
	VADDPS  Y7, Y5, Y5;                 \
	VADDPS  96(DX), Y5, Y5;             \
	VMULPS  weight, Y5, Y5;             \
	VADDPS  Y5, Y3, Y3

#define STORED(k) \
	VBROADCASTSS (Vertex_Weights+4*k)(SI), Y8; \
	VSUBPS       Y8, Y4, Y4;                   \
	ADD(k, Y8)

#define IMPLIED(k) ADD(k, Y4)

// STORE writes exactly the 24 bytes of a Point, steps on, and sets the zero flag after the last vertex.
#define STORE \
	VPERMPS      Y3, Y14, Y3;       \
	VMOVUPS      X3, (DI);          \
	VEXTRACTF128 $1, Y3, X3;        \
	VMOVQ        X3, 16(DI);        \
	ADDQ         $Vertex__size, SI; \
	ADDQ         $Point__size, DI;  \
	DECQ         CX

// func blendAVX2(p *Palette, dst []Point, src []Vertex, weights int)
TEXT ·blendAVX2(SB), NOSPLIT, $0-64
	MOVQ  p+0(FP), AX
	MOVQ  dst_base+8(FP), DI
	MOVQ  src_base+32(FP), SI
	MOVQ  src_len+40(FP), CX
	MOVQ  weights+56(FP), BX
	TESTQ CX, CX
	JZ    done

	MOVQ         $0x0000060504020100, DX
	VMOVQ        DX, X14
	VPMOVZXBD    X14, Y14
	MOVL         $0x3f800000, DX
	VMOVD        DX, X15
	VBROADCASTSS X15, Y15

	CMPQ BX, $2
	JGT  three
	JEQ  two
	CMPQ BX, $1
	JEQ  one

none:
	LOAD
	IMPLIED(0)
	STORE
	JNZ none
	JMP done

one:
	LOAD
	STORED(0)
	IMPLIED(1)
	STORE
	JNZ one
	JMP done

two:
	LOAD
	STORED(0)
	STORED(1)
	IMPLIED(2)
	STORE
	JNZ two
	JMP done

three:
	LOAD
	STORED(0)
	STORED(1)
	STORED(2)
	IMPLIED(3)
	STORE
	JNZ three

done:
	VZEROUPPER
	RET
