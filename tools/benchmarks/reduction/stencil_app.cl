// @clhunt 1
// @kernel faces
// @options -DAXES=3
// @global 4 4 4
// @local 2 2 1
// @arg flux float8[192] 0
// @arg field float8[64] 1 2 3 5 7
// @arg basis float8[24] 1 0 2
// @arg passes int 3
#ifndef STENCIL_TYPES_H
#define STENCIL_TYPES_H
#ifndef SIDE
#define SIDE 4
#endif
typedef float8 state;
typedef struct { uchar order[5]; uchar count; } plan;
#define CELL(p) ((p).x + SIDE * ((p).y + SIDE * (p).z))
#define DOT8(a, b) (dot((a).lo, (b).lo) + dot((a).hi, (b).hi))
#endif

#define LIMITER 1

static inline state limited(state a, state b)
{
#if LIMITER == 1
	return select((state)(0.f), fmin(a, b), a * b > 0.f);
#elif LIMITER == 2
	return fmax(a, b);
#else
#error unknown LIMITER
#endif
}

static float weight(int axis, int pass)
{
	plan p = {{1, 0, 1}, 2};
	p.order[pass % 5] = (uchar)axis;
	return (float)(p.order[0] + p.count);
}

__kernel void clear(__global state *field)
{
	field[get_global_id(0)] = (state)(0.f);
}

__kernel void faces(__global state *restrict flux,
                    const __global state *restrict field,
                    const __global state *restrict basis,
                    const int passes)
{
	const int4 here = (int4)(get_global_id(0), get_global_id(1), get_global_id(2), 0);
	if (any(here.xyz < 1) || any(here.xyz >= SIDE))
		return; // boundary cells keep their values

	for (int axis = 0; axis < AXES; ++axis) {
		int4 behind = here;
		behind[axis] -= 1;
		const state mean = limited(field[CELL(behind)], field[CELL(here)]) * .5f;
		state sum = (state)(0.f);
#if 0
		sum = mean;
#else
		#pragma unroll
		for (int row = 0; row < 8; ++row) {
			const state b = basis[row + 8 * axis];
			sum = sum.s12345670 + DOT8(b, mean) * weight(axis, (passes + row) & 15);
		}
#endif
		flux[axis + AXES * CELL(here)] = sum;
	}
}
