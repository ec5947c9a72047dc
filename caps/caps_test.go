package caps

import (
	"reflect"
	"strings"
	"testing"
)

// everything has each flag set and each limit high.
func everything() (c Caps) {
	for _, field := range reflect.ValueOf(&c).Elem().Fields() {
		switch {
		case field.CanUint():
			field.SetUint(1<<32 - 1)
		case field.CanInt():
			field.SetInt(255)
		}
	}
	return c
}

func TestEachProfileIsWithinTheNext(t *testing.T) {
	order := []Profile{OneTexture, TwoStages, FourStages, Full}
	for i, p := range order[:3] {
		less, more := reflect.ValueOf(p.Apply(everything())), reflect.ValueOf(order[i+1].Apply(everything()))
		for field, a := range less.Fields() {
			b := more.FieldByIndex(field.Index)
			if a.CanUint() && a.Uint()&^b.Uint() != 0 || a.CanInt() && a.Int() > b.Int() {
				t.Errorf("%s of %v is %v, and of %v only %v", field.Name, p, a, order[i+1], b)
			}
		}
	}
}

func TestProfilesAddNothingButSystemMemory(t *testing.T) {
	for _, p := range Profiles() {
		var want Caps
		if p == SystemMemory {
			want.DevCaps = DEVCAPS_TEXTURESYSTEMMEMORY
		}
		if got := p.Apply(Caps{}); got != want {
			t.Errorf("%v makes %+v of no caps", p, got)
		}
	}
}

func TestParseProfile(t *testing.T) {
	_, unknown := ParseProfile("voodoo")
	for _, p := range Profiles() {
		if got, err := ParseProfile(strings.ToUpper(p.String())); got != p || err != nil {
			t.Errorf("%v parses as %v, %v", p, got, err)
		}
		if unknown == nil || !strings.Contains(unknown.Error(), p.String()) {
			t.Errorf("the error %v does not offer %v", unknown, p)
		}
	}
}
