package meter

import (
	"encoding/binary"
	"math/bits"
	"math/rand/v2"
)

// random is the source of Math.random.
type random struct {
	source rand.PCG
	draws  uint64
}

func (r *random) draw() float64 {
	r.draws++
	return float64(r.source.Uint64()<<11>>11) / (1 << 53)
}

// skip passes over n draws in log n steps. A draw takes the state s to s×factor + offset.
func (r *random) skip(n uint64) {
	if n == 0 {
		return
	}
	r.draws += n
	after := func(s uint128) uint128 {
		source := rand.NewPCG(s.high, s.low)
		source.Uint64()
		return stateOf(source)
	}
	minusOne := uint128{^uint64(0), ^uint64(0)}
	state, offset := stateOf(&r.source), after(uint128{})
	factor := offset.timesPlus(minusOne, after(uint128{low: 1}))
	for ; n > 0; n /= 2 {
		if n%2 == 1 {
			state = state.timesPlus(factor, offset)
		}
		factor, offset = factor.timesPlus(factor, uint128{}), offset.timesPlus(factor, offset)
	}
	r.source.Seed(state.high, state.low)
}

type uint128 struct{ high, low uint64 }

func (a uint128) timesPlus(b, c uint128) uint128 {
	high, low := bits.Mul64(a.low, b.low)
	low, carry := bits.Add64(low, c.low, 0)
	return uint128{high + a.high*b.low + a.low*b.high + c.high + carry, low}
}

func stateOf(source *rand.PCG) uint128 {
	saved, _ := source.MarshalBinary()
	saved = saved[len(saved)-16:]
	return uint128{binary.BigEndian.Uint64(saved), binary.BigEndian.Uint64(saved[8:])}
}
