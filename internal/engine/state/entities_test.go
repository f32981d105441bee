package state

import (
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"github.com/zeebo/xxh3"
)

func TestEntitiesKeepTheirIDsAndOrder(t *testing.T) {
	type entity struct {
		ref      Ref
		id, name string
	}
	// The second run's numbers outgrow 32 bits.
	for _, made := range []uint64{9, math.MaxUint32 - 50} {
		living := []entity{{1, "Offa", "King"}, {2, "7", ""}, {3, "late", ""}, {4, "3", "Third"}, {5, "9", ""}}
		table := NewEntityTable(len(living), func(i int) (string, string) { return living[i].id, living[i].name })
		table.Made = made
		dice, dead := rand.New(rand.NewPCG(1, made)), []entity(nil)
		for range 400 {
			switch before := table.Made; {
			case len(living) > 0 && dice.IntN(5) < 2:
				i := dice.IntN(len(living))
				table.Free(living[i].ref.Row())
				require.False(t, table.Survives(living[i].ref.Row(), before))
				require.False(t, table.Alive(table.Ref(living[i].ref.Row())))
				dead = append(dead, living[i])
				living = slices.Delete(living, i, i+1)
			case table.Len() == table.Cap():
				table.Resize(table.Size() + 2)
			default:
				h := table.Spawn()
				require.False(t, table.Survives(h, before))
				for _, x := range living {
					require.True(t, table.Survives(x.ref.Row(), before))
				}
				living = append(living, entity{table.Ref(h), strconv.FormatUint(before+1, 10), ""})
			}
			rows := []Row{}
			for _, x := range living {
				h := table.Find(strings.ToLower(x.id))
				got := entity{table.Ref(h), table.IDOf(h), table.NameOf(h)}
				require.Equal(t, x, got)
				require.True(t, table.Alive(x.ref))
				require.Equal(t, xxh3.HashString(strings.ToLower(x.id)), table.Hash[h])
				rows = append(rows, h)
			}
			for _, x := range dead {
				require.False(t, table.Alive(x.ref) || table.Find(strings.ToLower(x.id)) != 0, x.id)
			}
			if dice.IntN(20) == 0 {
				require.Equal(t, rows, table.All())
			}
			sorted := append([]Row{}, rows...)
			slices.Reverse(sorted)
			table.Sort(sorted)
			require.Equal(t, rows, sorted)
		}
	}
}
