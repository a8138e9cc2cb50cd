//! The rules that conclude `S <: T`, `S ⊔ T = U` and `S ⊓ T = U`.

use super::*;
use crate::Variance;

impl Validator<'_> {
    pub(super) fn subtype(&self, rule: Rule, sub: Type, sup: Type, premises: &mut Premises) -> Check {
        let ((head, parts), (other, wanted)) = (self.types.view(sub), self.types.view(sup));
        match (rule, head) {
            (Rule::SubRefl, _) => return self.same(sub, sup),
            (Rule::SubTop, _) => return self.same(sup, Type::TOP),
            (Rule::SubBot, _) => return self.same(sub, Type::BOT),
            (Rule::SubTrans, _) => {
                let Judgement::Relation { relation: Relation::Subtype, left, right, .. } =
                    premises.next()?.judgement
                else {
                    return None;
                };
                return self
                    .same(left, sub)
                    .and(self.related(premises, Relation::Subtype, right, sup))
                    .map(drop);
            }
            (Rule::SubTuple | Rule::SubWidth, Head::Tuple) if parts.len() > wanted.len() => {
                require(premises.next()?.judgement == Judgement::Width(parts.len(), wanted.len()))
            }
            (Rule::SubTuple | Rule::SubDepth, Head::Tuple) => require(parts.len() == wanted.len()),
            (Rule::SubArrow, Head::Arrow) | (Rule::SubNamed, Head::Named(_) | Head::Borrow(_)) => Some(()),
            _ => None,
        }?;
        require(head == other)?;
        parts.iter().zip(wanted).enumerate().try_for_each(|(index, (&part, &wanted))| {
            match self.variance(head, index) {
                _ if rule == Rule::SubWidth => self.same(part, wanted),
                Variance::Covariant => self.related(premises, Relation::Subtype, part, wanted).map(drop),
                Variance::Contravariant => self.related(premises, Relation::Subtype, wanted, part).map(drop),
                Variance::Invariant => self.related(premises, Relation::Equal, part, wanted).map(drop),
            }
        })
    }

    pub(super) fn bound(
        &self,
        rule: Rule,
        relation: Relation,
        [left, right, bound]: [Type; 3],
        premises: &mut Premises,
    ) -> Check {
        use Rule::*;
        let joins = [JoinRefl, JoinTop, JoinBot, JoinElse, JoinTuple, JoinArrow, JoinNamed];
        let meets = [MeetRefl, MeetBot, MeetTop, MeetElse, MeetTuple, MeetArrow, MeetNamed];
        let (rules, dual, absorbing, neutral) = match relation {
            Relation::Join => (joins, Relation::Meet, Type::TOP, Type::BOT),
            _ => (meets, Relation::Join, Type::BOT, Type::TOP),
        };
        let [reflexive, absorbed, unchanged, unrelated, tuple, arrow, named] = rules.map(|it| it == rule);
        let either_way =
            |check: &dyn std::ops::Fn(Type, Type) -> Check| check(left, right).or(check(right, left));
        let ((head, lefts), (other, rights)) = (self.types.view(left), self.types.view(right));
        match head {
            _ if reflexive => return self.same(left, right).and(self.same(left, bound)),
            _ if absorbed => {
                return either_way(&|a, _| self.same(a, absorbing)).and(self.same(bound, absorbing));
            }
            _ if unchanged => return either_way(&|a, b| self.same(a, neutral).and(self.same(b, bound))),
            _ if unrelated => {
                require(head != other || !matches!(head, Head::Tuple | Head::Arrow))?;
                return self.same(bound, absorbing);
            }
            Head::Tuple => require(tuple),
            Head::Arrow => require(arrow),
            _ => require(named),
        }?;
        let (shared, wider) =
            (lefts.len().min(rights.len()), if lefts.len() > rights.len() { lefts } else { rights });
        let width = if relation == Relation::Join { shared } else { wider.len() };
        let parts = self.parts(bound, head).filter(|parts| head == other && parts.len() == width)?;
        parts.iter().enumerate().try_for_each(|(index, &part)| {
            let wanted = match self.variance(head, index) {
                _ if index >= shared => wider[index],
                Variance::Covariant => self.related(premises, relation, lefts[index], rights[index])?,
                Variance::Contravariant => self.related(premises, dual, lefts[index], rights[index])?,
                Variance::Invariant => {
                    self.related(premises, Relation::Equal, lefts[index], rights[index])?
                }
            };
            self.same(part, wanted)
        })
    }

    /// The next premise must relate just these types. Gives their bound, if that is what it is about.
    pub(super) fn related(
        &self,
        premises: &mut Premises,
        wanted: Relation,
        a: Type,
        b: Type,
    ) -> Option<Type> {
        let Judgement::Relation { relation, left, right, bound } = premises.next()?.judgement else {
            return None;
        };
        require(relation == wanted).and(self.same(left, a)).and(self.same(right, b))?;
        Some(bound.unwrap_or(right))
    }

    fn variance(&self, head: Head, index: usize) -> Variance {
        match (head, index) {
            (Head::Arrow, 0) => Variance::Contravariant,
            (Head::Arrow | Head::Tuple, _) => Variance::Covariant,
            (Head::Named(data), _) => self.types.variances(data)[index],
            _ => Variance::Invariant,
        }
    }
}
