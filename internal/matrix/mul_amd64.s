#include "textflag.h"

// TERM multiplies one number of a's row, which is in X4, by one row of b.
#define TERM(pick, rowOfB, into) \
	PSHUFD $pick, X4, into \
	MULPS  rowOfB, into

#define ROW(offset) \
	MOVUPS offset(SI), X4 \
	TERM(0x00, X0, X5)    \
	TERM(0x55, X1, X6)    \
	ADDPS  X6, X5         \
	TERM(0xaa, X2, X6)    \
	ADDPS  X6, X5         \
	TERM(0xff, X3, X6)    \
	ADDPS  X6, X5         \
	MOVUPS X5, offset(DI)

// func MulTo(m, a, b *mgl32.Mat4)
TEXT ·MulTo(SB), NOSPLIT, $0-24
	MOVQ   m+0(FP), DI
	MOVQ   a+8(FP), SI
	MOVQ   b+16(FP), DX
	MOVUPS 0(DX), X0
	MOVUPS 16(DX), X1
	MOVUPS 32(DX), X2
	MOVUPS 48(DX), X3
	ROW(0)
	ROW(16)
	ROW(32)
	ROW(48)
	RET
