// Every twin takes the Count first. AX is the offset of the lanes in hand, in bytes, and CX is its end.
#define BEGIN \
	MOVQ n+0(FP), CX; \
	SHLQ $2, CX;      \
	XORL AX, AX

// NEXT moves on by a number of lanes, and returns after the last.
#define NEXT(lanes, label) \
	ADDQ $(4*lanes), AX; \
	CMPQ AX, CX;         \
	JLT  label;          \
	VZEROUPPER;          \
	RET

// SPLAT32 and SPLAT64 fill a register, whose two names are x and y, with a constant.
#define SPLAT32(value, x, y) \
	MOVL         value, DX; \
	VMOVD        DX, x;     \
	VPBROADCASTD x, y

#define SPLAT64(value, x, y) \
	MOVQ         value, DX; \
	VMOVQ        DX, x;     \
	VPBROADCASTQ x, y

// LERP moves b from a by the share t: b = a + t*(b - a).
#define LERP(a, b, t) \
	VSUBPS a, b, b; \
	VMULPS t, b, b; \
	VADDPS b, a, b

#define ROUND_DOWN $9
#define ONE_32     $0x3f800000
#define HALF_32    $0x3f000000
#define LARGEST_32 $0x7f7fffff
#define ONE_64     $0x3ff0000000000000
#define HALF_64    $0x3fe0000000000000
