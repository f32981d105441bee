package schema

import "cmp"

const contentTitle = "a content file"

// describe returns what an editor shows for a key of the record with a title.
func describe(title, key string) string {
	return cmp.Or(descriptions[title][key], descriptions[""][key])
}

// descriptions has the keys of each record, by its title. Those under "" mean the
// same in every record that does not describe them itself.
var descriptions = map[string]map[string]string{
	"": {
		"name":         "Text to display.",
		"tags":         "Words by which has_tag and patches find it.",
		"data":         "Any table. The engine passes it on to the game.",
		"renamed_from": "Former names, whose instances in a save become this one's.",
		"disabled":     "If true, it keeps its number and instances, but is not built, fired or offered.",
		"extends":      "A definition of the same kind to start from. Tables merge by key; other values replace.",
		"abstract":     "If true, it is only a template for extends.",
		"bonuses":      "Changes to stats, for each level or stack.",
		"min":          "The lowest value that it takes.",
		"max":          "The highest value that it takes.",
		"modifiers":    "The modifiers that it starts with. Repeat one for more stacks.",
		"vars":         "The values that its vars start with.",
	},
	contentTitle: {
		"game":     "Settings of the whole game.",
		"generate": "What the seed adds to the starting world.",
		"country":  "A country of the starting world: [country.ID].",
		"province": "A province of the starting world: [province.ID].",
		"terrain":  "What a province is made of: [terrain.NAME].",
		"good":     "Something that countries stock, money included: [good.NAME].",
		"stat":     "A number worked out from a base and bonuses: [stat.NAME].",
		"var":      "A number that scripts write: [var.NAME].",
		"building": "Something built in a province, in levels: [building.NAME].",
		"modifier": "A state of a province or country, with bonuses: [modifier.NAME].",
		"event":    "A rule that runs on a holder and may offer a choice: [event.NAME].",
		"action":   "A command for players and the AI: [action.NAME].",
		"patch":    "A change to some fields of existing definitions: [[patch]].",
	},
	"a manifest": {
		"id":        "The mod's ID: ASCII letters, digits and _, with no digit first.",
		"version":   `A version such as "1.2.0".`,
		"requires":  `Mods that must be loaded: ["roads"], or with versions, { roads = ">=1.0" }.`,
		"after":     "Mods that load before this one, if they are present.",
		"conflicts": "Mods that cannot be loaded with this one.",
	},
	"a terrain": {
		"sea":    "If true, its provinces have no owner and no buildings.",
		"weight": "Its share of a generated map. Default 0.",
	},
	"a good": {
		"price":  "What the AI thinks it is worth. Default 1.",
		"weight": "Its share of generated trade goods. Default 0.",
	},
	"a stat": {
		"scope": `What has the stat. Default "province".`,
		"base":  "Its value before bonuses: a number or an expression. Default 0.",
		"pays":  "A good, of which the country or the province's owner gets this much monthly.",
	},
	"a var": {
		"scope":   `What has the var. Default "province".`,
		"default": "Its value until a script writes one.",
		"dense":   "If true, it is stored as a column, which suits a var that most holders set.",
	},
	"a building": {
		"cost":       "Goods and amounts paid for each order. In an expression, level is the level ordered.",
		"days":       "Days to build a level. Default 1.",
		"max_level":  "The highest level. Default 1.",
		"when":       "A condition on the province, for ordering it.",
		"replaces":   "A building that level 1 needs and then removes.",
		"consumes":   "Goods and amounts that each level uses monthly.",
		"produces":   "Goods and amounts that each level yields monthly.",
		"on_built":   "A script, run when a level is finished.",
		"on_removed": "A script, run when it is removed.",
		"ai_weight":  "How much the AI wants it. By default, worked out from its yield and cost.",
	},
	"a modifier": {
		"scope":      `What can have the modifier. Default "province".`,
		"days":       "How long it lasts. Leave it out for a permanent one.",
		"max_stacks": "Adding it again adds a stack, up to this. Default 1.",
		"on_expire":  "A script, run when its time is up but not on removal.",
	},
	"a bonus": {
		"id":      "A name by which a patch reaches this bonus.",
		"stat":    "The stat to change.",
		"add":     "An amount to add for each level or stack.",
		"percent": "A percentage to add for each level or stack.",
		"on":      `Whose stat changes. Default "self".`,
		"when":    "A condition, evaluated where the source is.",
		"group":   "Within a group, only the largest add and the largest percent count.",
	},
	"an event": {
		"scope":   `What the event runs on. Default "province".`,
		"on":      "When it starts by itself. Leave it out for an event that only fire() starts.",
		"when":    "A condition, however the event starts.",
		"chance":  "How likely it is each time, from 0 to 1. Default 1; fire() ignores it.",
		"do":      "A script, run before the options are offered.",
		"timeout": "Days that a player has to choose an option. Default 30.",
		"option":  "The answers to choose from: [[event.NAME.option]].",
	},
	"an option": {
		"id":        "A name by which commands and patches reach this option.",
		"when":      "A condition for offering it.",
		"ai_weight": "Its share of the AI's choices. Default 1.",
		"do":        "A script, run when it is chosen.",
	},
	"an action": {
		"scope":     "What it is done to: one of the country's provinces (the default), or the country.",
		"cost":      "Goods and amounts, paid before the script runs.",
		"when":      "A condition for taking it.",
		"do":        "A script, run when it is taken.",
		"ai_weight": "How much the AI wants it. Default 1; 0 keeps the AI from it.",
	},
	"[game]": {
		"start":    `The first date. Default "1444-11-11".`,
		"refund":   "The share of the cost returned for a cancelled order. Default 0.5.",
		"capacity": "How much room the pools start with. It never changes a result.",
	},
	"[game.capacity]": {
		"buildings": "Buildings expected in a province. Default 5.",
		"modifiers": "Modifiers expected in a holder. Default 3.",
		"goods":     "Trade goods expected in a province. Default 2.",
		"vars":      "Vars expected to be set in a holder. Default 2.",
		"margin":    "What the expected numbers are multiplied by. Default 1.5.",
	},
	"[generate]": {
		"map":       `If true (the default), the seed makes provinces "1", "2", ... and countries "c1", "c2", ...`,
		"provinces": "How many provinces to make. Default 10,000.",
		"countries": "How many countries to make. Default 200.",
		"buildings": "The average number of buildings in an owned province. Default 2.",
		"goods":     "Each country's starting stocks.",
	},
	"a country": {
		"color": `Its color on a map: "#c03020" or [192, 48, 32].`,
		"ai":    "Whether the AI plays it. Default true.",
		"goods": "Its starting stocks, such as { gold = 100 }.",
	},
	"a province": {
		"owner":       `A country's ID, or "" for none.`,
		"terrain":     "The name of its terrain.",
		"development": "Its starting development.",
		"neighbors":   "IDs of the provinces that it borders. Naming one side is enough.",
		"buildings":   "Starting levels, such as { mine = 3 }. 0 takes one away.",
		"goods":       "Trade goods, and what each yields the owner monthly. 0 takes one away.",
	},
	"a patch": {
		"kind":     "The kind of definition to change.",
		"id":       "The definition to change. Give this or tag.",
		"tag":      "Changes every definition so far that has this tag.",
		"if_mod":   "Skips the patch unless this mod is loaded.",
		"set":      "Fields and their new values, such as { cost.gold = 200 }.",
		"add":      "Fields and what to add to them, such as { days = 10 }.",
		"multiply": "Fields and what to multiply them by, such as { cost.gold = 0.9 }.",
		"append":   `Lists and the items to add, such as { tags = ["water"] }.`,
		"remove":   `Lists or tables, and the values, IDs or keys to take out, such as { cost = ["iron"] }.`,
	},
	"a file of tests": {
		"test": "A test, which starts a new world: [[test]].",
	},
	"a test": {
		"name":  "What the test shows.",
		"seed":  "The seed of its world. Default 1.",
		"steps": "What to do and expect, in order.",
	},
	"a step": {
		"command": "A command to apply, as a player would.",
		"refused": "The code, or a part of the message, with which the command must be refused.",
		"days":    "Plays this many days.",
		"months":  "Plays until this many firsts of a month have run.",
		"reload":  "Saves the game, and carries on from the save.",
		"do":      "A script to run in the world's scope.",
		"expect":  "A condition that must hold, in the world's scope.",
	},
	"a command": {
		"type":     `"build", "cancel", "demolish", "choose" or "act".`,
		"country":  "The ID of the country that gives the command.",
		"province": "The ID of the province that it concerns.",
		"building": "The building to build or demolish.",
		"event":    "The event to answer.",
		"option":   "The ID of the option to choose.",
		"action":   "The action to take.",
	},
}
