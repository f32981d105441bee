package main

import (
	"fmt"
	"strings"
)

// families has four for each of a division's five roles, which are its tags.
var families = map[string][4]string{
	"arms":      {"Rifle", "Carbine", "Machine Gun", "Grenade"},
	"artillery": {"Mortar", "Field Gun", "Howitzer", "Rocket"},
	"armor":     {"Scout Car", "Light Tank", "Assault Gun", "Heavy Tank"},
	"transport": {"Cart", "Lorry", "Tractor", "Half-track"},
	"support":   {"Radio", "Rangefinder", "Pontoon", "Field Kitchen"},
}

// gear writes 25 marks of each family. A later mark hits harder and wears faster.
func gear() string {
	var b strings.Builder
	b.WriteString("\n[gear]\n")
	for strength, role := range []string{"support", "transport", "arms", "artillery", "armor"} {
		for i, family := range families[role] {
			for mark := 1; mark <= 25; mark++ {
				fmt.Fprintf(&b, "%s_%d = { name = \"%s Mk %[2]d\", tags = [%[4]q], fields = { attack = %s, wear = %s } }\n",
					strings.ReplaceAll(id(family), "-", "_"), mark, family, role, tenths(strength*(4+i)+mark), tenths(1+mark/5))
			}
		}
	}
	return b.String()
}
