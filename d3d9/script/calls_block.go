package script

import "github.com/cascade9/cascade9/d3d9"

var blockCalls = []call{
	{"BeginStateBlock()", "", func(c *compiler) {
		c.emit(func(p *Player) error {
			err := p.dev.BeginStateBlock()
			p.recording = p.recording || err == nil
			return err
		})
	}},
	{"block = EndStateBlock()", "", func(c *compiler) {
		c.create(object{kind: aStateBlock, bytes: stateBlockBytes}, func(p *Player) (resource, error) {
			p.recording = false
			block, err := p.dev.EndStateBlock()
			return resource{block: block, owner: block}, err
		})
	}},
	{"block = CreateStateBlock(type)", "", func(c *compiler) {
		kind := enum[d3d9.StateBlockType](c)
		c.create(object{kind: aStateBlock, bytes: stateBlockBytes}, func(p *Player) (resource, error) {
			block, err := p.dev.CreateStateBlock(kind)
			return resource{block: block, owner: block}, err
		})
	}},
	{"Capture(block)", "Saves the present value of each state that the block holds.", func(c *compiler) {
		n := c.object(aStateBlock)
		c.emit(func(p *Player) error { return p.resources[n].block.Capture() })
	}},
	{"Apply(block)", "Sets each state that the block holds.", func(c *compiler) {
		n := c.object(aStateBlock)
		c.emit(func(p *Player) error { return p.resources[n].block.Apply() })
	}},
	{"query = CreateQuery(type)", "An event or an occlusion query, which `ExpectQuery` reads.", func(c *compiler) {
		kind := enum[d3d9.QueryType](c)
		c.create(object{kind: aQuery}, func(p *Player) (resource, error) {
			query, err := p.dev.CreateQuery(kind)
			return resource{query: query, owner: query}, err
		})
	}},
	{"Issue(query, flags)", "", func(c *compiler) {
		n, flags := c.object(aQuery), enum[d3d9.IssueFlags](c)
		c.emit(func(p *Player) error { return p.resources[n].query.Issue(flags) })
	}},
}

// stateBlockBytes is about what a block takes, since it has room for every state.
const stateBlockBytes = 64 << 10
