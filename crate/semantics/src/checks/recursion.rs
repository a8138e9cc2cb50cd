//! Definitions that would need their own value.

use rustc_hash::FxHashMap;
use tarn_desugar::*;
use tarn_syntax::Diagnostic;

use super::Pass;
use crate::Impl;

pub(super) fn check(pass: &mut Pass) {
    let declared = pass.program.all_declarations().filter_map(|declaration| match &declaration.kind {
        DeclarationKind::Let(binding) => Some(binding),
        _ => None,
    });
    let local = pass.expressions().flat_map(|(_, expression)| match &expression.kind {
        ExprKind::Let { bindings, .. } => &bindings[..],
        _ => &[],
    });
    for binding in declared.chain(local) {
        if let BindingKind::Recursive(group) = &binding.kind {
            check_group(pass, group);
        }
    }
    pass.resolution.impls.values().for_each(|declared| check_impl(pass, declared));
}

/// A group's values are computed in order, so outside a function each can use only those before it.
fn check_group(pass: &mut Pass, group: &[Definition]) {
    let is_function =
        |definition: &Definition| matches!(pass.core[definition.value].kind, ExprKind::Fn { .. });
    if group.iter().all(is_function) {
        return;
    }
    let places: FxHashMap<BinderId, usize> =
        group.iter().map(|definition| definition.binder).zip(0..).collect();
    for (place, definition) in group.iter().enumerate() {
        for (user, binder) in uses(pass, definition.value, false) {
            if places.get(&binder).is_some_and(|&defined| defined >= place) {
                let name = pass.core.binder_name(binder);
                let message = format!(
                    "`{name}` has no value yet. In a `let rec`, it can be used this early only inside a `fn`."
                );
                pass.report(Diagnostic::error(pass.core[user].span, message));
            }
        }
    }
}

/// In Mere, an impl's methods may use each other, but not in a circle.
fn check_impl(pass: &mut Pass, declared: &Impl) {
    let methods = &pass.resolution.traits[declared.of_trait].methods;
    let places: FxHashMap<BinderId, usize> = methods.iter().map(|method| method.binder).zip(0..).collect();
    let bodies =
        methods.iter().zip(&declared.methods).map(|(method, own)| own.or(method.default.map(|it| it.value)));
    let calls: Vec<Vec<usize>> = bodies
        .map(|body| {
            body.into_iter()
                .flat_map(|body| uses(pass, body, true))
                .filter_map(|(_, used)| places.get(&used).copied())
                .collect()
        })
        .collect();
    if let Some(index) = crate::graph::on_cycle(&calls) {
        let name = pass.core.binder_name(methods[index].binder);
        let span =
            declared.methods[index].map_or(pass.core[declared.target].span, |body| pass.core[body].span);
        let message = format!(
            "The method `{name}` is defined in terms of itself, which Mere does not allow. Put the recursion in a `let rec` above."
        );
        pass.report(Diagnostic::error(span, message));
    }
}

/// The variables used under `root`, with the expression of each use.
fn uses(pass: &Pass, root: ExprId, enters_functions: bool) -> Vec<(ExprId, BinderId)> {
    let (mut found, mut unvisited) = (Vec::new(), vec![root]);
    while let Some(id) = unvisited.pop() {
        found.extend(pass.resolution.variable(id).map(|binder| (id, binder)));
        if enters_functions || !matches!(pass.core[id].kind, ExprKind::Fn { .. }) {
            pass.core[id].kind.for_each_child(|child| unvisited.push(child));
        }
    }
    found
}
