package systems

import (
	"math/bits"

	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/engine/rules"
	"github.com/cadastre-sim/cadastre/internal/engine/state"
)

// perShare is 2^63 / fixed.One, rounded up. Where a is below 2^31 and s is a share,
// the high word of 2a × s × perShare is a × s / fixed.One: the rounding adds less
// than 0.6 / fixed.One, which never reaches the next whole number.
const perShare = 1<<63/uint64(fixed.One) + 1

// accounts are one country's month while it is being worked out, by ledger slot.
type accounts struct {
	net   []state.Sum
	goods []account
}

type account struct {
	// rate is the share of its demand that the stock can meet, times perShare.
	rate uint64
	// moved is what lines take and give. It cannot overflow: each term is below 2^31.
	moved fixed.Num
}

func newAccounts(goods int) accounts {
	const padding = rules.CacheLine / 16
	return accounts{make([]state.Sum, goods, goods+padding), make([]account, goods, goods+padding)}
}

func (b *accounts) share(slot int32) int32 { return int32(b.goods[slot].rate / perShare) }

// divide turns the demand in net into shares, and clears it.
func (b *accounts) divide(stock []fixed.Num) {
	net, goods := b.net[:len(stock)], b.goods[:len(stock)]
	for i, held := range stock {
		share := fixed.One
		if demand := net[i].Num(); held <= 0 {
			share = 0
		} else if held < demand {
			share = held.Div(demand)
		}
		net[i], goods[i] = state.Sum{}, account{rate: uint64(share) * perShare}
	}
}

// close writes the stocks that follow from the month.
func (b *accounts) close(stock, next []fixed.Num) {
	net, goods, next := b.net[:len(stock)], b.goods[:len(stock)], next[:len(stock)]
	for i, held := range stock {
		next[i] = net[i].With(goods[i].moved).With(held).Num()
	}
}

// runLines runs simple buildings.
func (b *accounts) runLines(lines []state.Line, conversions []state.Conversion) {
	goods := b.goods
	for _, line := range lines {
		c, level := &conversions[line.Conversion], uint32(line.Level)
		first, second, output := &goods[c.Slots[0]], &goods[c.Slots[1]], &goods[c.Slots[2]]
		rate := min(first.rate, second.rate)
		first.moved -= scale(c.Doubled[0]*level, rate)
		second.moved -= scale(c.Doubled[1]*level, rate)
		output.moved += scale(c.Doubled[2]*level, rate)
	}
}

func scale(doubled uint32, rate uint64) fixed.Num {
	high, _ := bits.Mul64(uint64(doubled), rate)
	return fixed.Num(high)
}

// convert runs any buildings with constant amounts.
func (b *accounts) convert(r *rules.Rules, l *state.Ledger, works []state.Work) {
	for _, w := range works {
		inputs, outputs := r.Recipe(w.Item)
		share := int32(fixed.One)
		for i := range inputs {
			share = min(share, b.share(l.Slot(inputs[i].Good)))
		}
		for i := range inputs {
			b.net[l.Slot(inputs[i].Good)].Sub(portion(inputs[i].Constant, w.Level, share))
		}
		for i := range outputs {
			b.net[l.Slot(outputs[i].Good)].Add(portion(outputs[i].Constant, w.Level, share))
		}
	}
}

// scriptedShare returns the smallest share among the inputs that are needed.
func (b *accounts) scriptedShare(f *rules.Frame, inputs []rules.Flow) int32 {
	share := int32(fixed.One)
	for i := range inputs {
		if available := b.share(f.Host.Ledger.Slot(inputs[i].Good)); available < share && inputs[i].Of(f) > 0 {
			share = available
		}
	}
	return share
}

// portion returns amount × level × share.
func portion(amount fixed.Num, level, share int32) fixed.Num {
	// A share is below 2^17, so these bounds keep the product within 64 bits.
	if uint64(amount)>>36|uint64(level)>>10 == 0 {
		return fixed.Num(uint64(amount) * uint64(level) * uint64(share) / uint64(fixed.One))
	}
	return widePortion(amount, level, share)
}

func widePortion(amount fixed.Num, level, share int32) fixed.Num {
	return amount.MulInt(int64(level)).Mul(fixed.Num(share))
}
