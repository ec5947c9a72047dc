package host

import "github.com/cascade9/cascade9/glbackend/internal/gl"

// Each of these saves a state and returns it, or while restoring returns what was saved.

// keep takes the first count of k.numbers after get has filled them.
func (k *Keeper) keep(count int, get func()) []float64 {
	if k.restoring {
		k.next += count
	} else {
		get()
		k.values = append(k.values, k.numbers[:count]...)
		k.next = len(k.values)
	}
	return k.values[k.next-count : k.next]
}

// numeric is for a state of up to four numbers.
func (k *Keeper) numeric(name gl.Enum, count int) []float64 {
	return k.keep(count, func() {
		clear(k.numbers[:])
		k.gl.GetDoublev(name, k.numbers[:])
	})
}

func (k *Keeper) numericAt(name gl.Enum, index uint32, count int) []float64 {
	return k.keep(count, func() { k.gl.GetDoublei_v(name, index, k.numbers[:]) })
}

func (k *Keeper) word(name gl.Enum) uint32 { return uint32(int64(k.numeric(name, 1)[0])) }

func (k *Keeper) enum(name gl.Enum) gl.Enum { return gl.Enum(k.word(name)) }

func (k *Keeper) integerAt(name gl.Enum, index uint32) int64 {
	return int64(k.keep(1, func() {
		k.gl.GetInteger64i_v(name, index, k.integers[:])
		k.numbers[0] = float64(k.integers[0])
	})[0])
}

func number(flag bool) float64 {
	if flag {
		return 1
	}
	return 0
}

func (k *Keeper) keepSwitch(which gl.Enum) {
	on := k.word(which) != 0
	if k.restoring && on {
		k.gl.Enable(which)
	} else if k.restoring {
		k.gl.Disable(which)
	}
}

func (k *Keeper) keepSwitchAt(which gl.Enum, index uint32) {
	on := k.keep(1, func() { k.numbers[0] = number(k.gl.IsEnabledi(which, index)) })[0] != 0
	if k.restoring && on {
		k.gl.Enablei(which, index)
	} else if k.restoring {
		k.gl.Disablei(which, index)
	}
}

// keepEnum is for a state that one function sets.
func (k *Keeper) keepEnum(name gl.Enum, set func(gl.Enum)) {
	value := k.enum(name)
	if k.restoring {
		set(value)
	}
}

func keepBinding[Name ~uint32](k *Keeper, state, target gl.Enum, bind func(gl.Enum, Name)) {
	name := Name(k.word(state))
	if k.restoring {
		bind(target, name)
	}
}
