package main

// tier is a rank of a building. Each replaces the one before.
type tier struct {
	name string
	// scale multiplies all that the building takes and gives.
	scale       int
	development int
	// staff is how many it employs. A higher tier needs fewer for what it yields.
	staff string
}

var tiers = []tier{
	{"Village", 1, 1, "1.3"},
	{"Town", 2, 2, "1.7"},
	{"Guild", 3, 3, "2.1"},
	{"Chartered", 4, 4, "2.4"},
	{"Royal", 5, 5, "2.6"},
}

// trade is a chain: a source yields a raw good, a craft turns that into a ware,
// and a shop sells the ware for gold.
type trade struct {
	land, source, raw, craft, ware, shop string
}

const (
	fields  = "terrain == plains or terrain == grassland"
	woods   = "terrain == forest or terrain == tundra"
	heights = "terrain == hills or terrain == mountains"
	warm    = "terrain == desert or terrain == grassland"
	wet     = "terrain == marsh or " + coast
	coast   = "any(n in neighbors, n.terrain == shallows or n.terrain == ocean)"
)

var trades = []trade{
	{fields, "Flax Field", "Flax", "Linen Loom", "Linen", "Draper"},
	{fields, "Hemp Field", "Hemp", "Ropewalk", "Rope", "Ship Chandler"},
	{fields, "Hop Garden", "Hops", "Brewhouse", "Ale", "Tavern"},
	{fields, "Orchard", "Apples", "Cider Press", "Cider", "Cider House"},
	{fields, "Dairy", "Milk", "Creamery", "Cheese", "Cheesemonger"},
	{fields, "Cattle Ranch", "Hides", "Tannery", "Leather", "Saddler"},
	{fields, "Woad Field", "Woad", "Dye Works", "Dye", "Colorman"},
	{woods, "Bee Yard", "Wax", "Candle Works", "Candles", "Candle Shop"},
	{woods, "Trapping Lodge", "Pelts", "Skinnery", "Furs", "Furrier"},
	{woods, "Coppice", "Staves", "Cooperage", "Barrels", "Barrel Yard"},
	{woods, "Herb Garden", "Herbs", "Still Room", "Medicine", "Apothecary"},
	{woods, "Ashery", "Potash", "Soap Works", "Soap", "Bathhouse"},
	{heights, "Copper Pit", "Copper", "Brass Foundry", "Brass", "Brazier"},
	{heights, "Tin Stream", "Tin", "Pewter Works", "Pewter", "Pewterer"},
	{heights, "Silver Lode", "Silver", "Silversmithy", "Plate", "Plate Dealer"},
	{heights, "Gem Pit", "Gems", "Lapidary", "Jewels", "Jeweler"},
	{heights, "Marble Quarry", "Marble", "Sculpture Yard", "Statues", "Gallery"},
	{warm, "Olive Grove", "Olives", "Oil Press", "Oil", "Oil Merchant"},
	{warm, "Cotton Field", "Cotton", "Calico Works", "Calico", "Tailor"},
	{warm, "Mulberry Grove", "Cocoons", "Filature", "Silk", "Mercer"},
	{warm, "Cane Field", "Cane", "Sugar House", "Sugar", "Confectioner"},
	{warm, "Rose Garden", "Roses", "Perfumery", "Perfume", "Scent Shop"},
	{wet, "Clay Pit", "Clay", "Kiln", "Pottery", "Crockery Shop"},
	{wet, "Reed Bed", "Reeds", "Paper Mill", "Paper", "Stationer"},
	{coast, "Sand Pit", "Sand", "Glassworks", "Glass", "Glazier"},
	{coast, "Herring Fleet", "Herring", "Smokehouse", "Kippers", "Fishmonger"},
}

// work is a public building, which adds to a stat that pays.
type work struct {
	name, stat, land string
}

var works = []work{
	{"Courthouse", "tax", ""},
	{"Tithe Barn", "tax", fields},
	{"Land Registry", "tax", ""},
	{"School", "tax", ""},
	{"Hospital", "tax", ""},
	{"Waterworks", "tax", warm},
	{"Forest Court", "tax", woods},
	{"Assay Office", "tax", heights},
	{"Fairground", "trade", fields},
	{"Weigh House", "trade", ""},
	{"Coaching Inn", "trade", ""},
	{"Warehouse", "trade", ""},
	{"Toll Bridge", "trade", heights},
	{"Caravanserai", "trade", warm},
	{"Customs House", "trade", coast},
	{"Wharf", "trade", wet},
}
