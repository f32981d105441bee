package systems

import (
	"slices"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/defs/fixed"
	"github.com/cadastre-sim/cadastre/internal/engine/profile"
	"github.com/cadastre-sim/cadastre/internal/engine/rules"
	"github.com/cadastre-sim/cadastre/internal/engine/state"
)

// Order starts work for a holder that has none of the kind, and has its country pay
// the cost in a frame.
func Order(e *Engine, h state.Row, item state.Item, f *rules.Frame) {
	openKind(e, item.Kind)
	rule, held := e.Rules.Item(item), &e.Held[item.Kind]
	bill := billOf(e, rule.Cost, f)
	for i, due := range bill {
		if due > 0 {
			notePayment(e, &held.Orders.Paid, h, rule.Cost[i].Good, due)
		}
	}
	openOrder(e, h, item, rule.Duration(f))
	pay(e, e.Tables[held.Scope].Owner[h], rule.Cost, bill)
}

func notePayment(e *Engine, paid *state.Payments, h state.Row, good defs.GoodID, amount fixed.Num) {
	if paid.Len() == paid.Cap() {
		paid.Reserve(0, e.grow(&paid.Pool, paid.Len()))
	}
	paid.Add(h, good, amount)
}

// billOf works out a whole cost before any is taken, since one price may depend on
// the stock of another good.
func billOf(e *Engine, cost []rules.Price, f *rules.Frame) []fixed.Num {
	bill := e.bill[:0]
	for i := range cost {
		bill = append(bill, cost[i].Due(f))
	}
	return bill
}

func pay(e *Engine, c state.Row, cost []rules.Price, bill []fixed.Num) {
	for i, due := range bill {
		SetStock(e, c, cost[i].Good, e.Ledger.Holding(c, cost[i].Good).Sub(due))
	}
}

// RestoreOrder takes up saved work. If its holder is busy it waits, and the result is false.
func RestoreOrder(e *Engine, kind uint16, h state.Row, order state.Order) bool {
	openKind(e, kind)
	orders := &e.Held[kind].Orders
	if busy, _ := e.Ordered(kind, h); busy == 0 {
		startOrder(e, kind, h, order)
		return true
	}
	orders.Waiting[h] = append(orders.Waiting[h], order)
	if _, ok := orders.PaidMissing[h]; !ok {
		orders.PaidMissing[h] = nil // so that resuming allocates nothing
	}
	return false
}

func startOrder(e *Engine, kind uint16, h state.Row, order state.Order) {
	orders := &e.Held[kind].Orders
	for _, q := range order.Paid {
		notePayment(e, &orders.Paid, h, q.ID, q.Value)
	}
	if order.Missing != nil {
		orders.PaidMissing[h] = order.Missing
	}
	openOrder(e, h, state.Item{Kind: kind, ID: order.ID}, order.Days)
}

// resumeOrder starts the first work that waits for a holder, which must be free.
func resumeOrder(e *Engine, kind uint16, h state.Row) {
	orders := &e.Held[kind].Orders
	if waiting := orders.Waiting[h]; len(waiting) > 0 {
		orders.Waiting[h] = waiting[1:]
		startOrder(e, kind, h, waiting[0])
	}
}

func openOrder(e *Engine, h state.Row, item state.Item, days int32) {
	held := &e.Held[item.Kind]
	o := &held.Orders
	if o.Table.Len() == o.Table.Cap() {
		reserveOrders(e, item.Kind, e.Tables[held.Scope].Cap()) // an edited save may have work at sea
	}
	i, _ := o.Table.Add(h)
	o.Building[i], o.Timer[i] = item.ID, o.Due.Add(e.Date+defs.Date(max(1, days)), h)
	if o.ByItem.InUse() {
		o.ByItem.Link(uint32(h), uint32(item.ID))
	}
	wrote(e, rules.Orders, held.Scope, h)
	e.tellItem(ChangedConstruction, h, item, 0, days)
}

// closeOrder ends a holder's work, which had that many days left.
func closeOrder(e *Engine, kind uint16, h state.Row, left int32) {
	held := &e.Held[kind]
	o := &held.Orders
	i, _ := o.Table.Index(h)
	id := o.Building[i]
	o.Due.Remove(o.Timer[i])
	if o.Table.Remove(h); o.ByItem.InUse() {
		o.ByItem.Unlink(uint32(h), uint32(id))
	}
	o.Paid.Clear(h)
	if o.PaidMissing[h] != nil {
		o.PaidMissing[h] = nil
	}
	wrote(e, rules.Orders, held.Scope, h)
	e.tellItem(ChangedConstruction, h, state.Item{Kind: kind, ID: id}, left, 0)
}

// CancelOrder ends a holder's work, and gives its owner a share of what it cost.
func CancelOrder(e *Engine, kind uint16, h state.Row, share fixed.Num) {
	held := &e.Held[kind]
	if o, c := &held.Orders, e.Tables[held.Scope].Owner[h]; c != 0 {
		for good, paid := range o.Paid.Of(h) {
			SetStock(e, c, good, e.Ledger.Holding(c, good).Add(paid.Mul(share)))
		}
		for _, paid := range o.PaidMissing[h] {
			refundMissing(e, c, paid.ID, paid.Value.Mul(share))
		}
	}
	_, due := e.Ordered(kind, h)
	closeOrder(e, kind, h, e.DaysLeft(due))
	resumeOrder(e, kind, h)
}

func refundMissing(e *Engine, c state.Row, good string, amount fixed.Num) {
	refunds := e.Refunds[c]
	if i := slices.IndexFunc(refunds, func(m state.Missing) bool { return m.ID == good }); i >= 0 {
		refunds[i].Value = refunds[i].Value.Add(amount)
	} else {
		e.Refunds[c] = append(refunds, state.Missing{ID: good, Value: amount})
	}
}

// FinishConstructions raises the items that are due, by kind and then by holder.
func FinishConstructions(e *Engine) {
	e.Profile.Begin(profile.Construction)
	for i := 0; i < len(e.kinds) && e.Halt == nil; i++ {
		kind := e.kinds[i]
		due := e.Held[kind].Orders.Due.AppendDue(e.picked[:0], e.Date)
		e.Tables[e.Held[kind].Scope].Sort(due)
		for _, h := range due {
			if id, _ := e.Ordered(kind, h); id != 0 { // else it has been destroyed
				finishOrder(e, kind, h)
				Drain(e)
			}
		}
	}
}

// finishOrder raises the item, or refunds it in full if there is no longer room for
// a level, or what it replaces has gone.
func finishOrder(e *Engine, kind uint16, h state.Row) {
	id, _ := e.Ordered(kind, h)
	item := state.Item{Kind: kind, ID: id}
	rule, level := e.Rules.Item(item), e.Level(h, item)
	if level >= rule.MaxLevel || e.Obstacle(h, item) != 0 {
		CancelOrder(e, kind, h, fixed.One)
		return
	}
	closeOrder(e, kind, h, 0)
	if rule.Replaces != 0 && level == 0 {
		RemoveLevels(e, h, state.Item{Kind: kind, ID: rule.Replaces}, defs.MaxLevel)
	}
	raise(e, h, item, 1)
	resumeOrder(e, kind, h)
}
