//! The one table of rules. The page and docs/typing-rules.md both show it.

/// A rule in general. Its letters stand for anything of their kind.
#[derive(Clone, Copy, Debug)]
pub struct Form {
    pub name: &'static str,
    pub group: &'static str,
    pub premises: &'static [&'static str],
    pub conclusion: &'static str,
    /// Side conditions, in words. Backticks mark code.
    pub note: &'static str,
}

macro_rules! rules {
    ($($group:literal { $($rule:ident $name:literal $premises:tt => $conclusion:literal, $note:literal;)* })*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub enum Rule {
            $($($rule,)*)*
        }

        impl Rule {
            pub const FORMS: &[Form] = &[$($(
                Form { name: $name, group: $group, premises: &$premises, conclusion: $conclusion, note: $note },
            )*)*];
        }
    };
}

impl Rule {
    pub fn form(self) -> &'static Form {
        &Rule::FORMS[self as usize]
    }
}

rules! {
    "Literals" {
        Int "Int" [] => "Γ ⊢ n : int", "`n` is a whole number.";
        Float "Float" [] => "Γ ⊢ r : float", "`r` is a number with a fraction or an exponent.";
        Bool "Bool" [] => "Γ ⊢ b : bool", "`b` is `true` or `false`.";
        Str "Str" [] => "Γ ⊢ s : str", "`s` is a string or a character.";
        Unit "Unit" [] => "Γ ⊢ () : unit", "";
    }
    "Variables and functions" {
        Var "Var" [] => "Γ ⊢ x : T", "The last assumption about `x` in Γ is `x : T`.";
        Inst "Inst" [] => "Γ ⊢ x : T",
            "Γ has `x : ∀α. S`, and `T` is `S` with a type for each `α`. Each use chooses its own, and they \
             must implement any traits that the scheme asks for.";
        Fn "Fn" ["Γ, x : S ⊢ e : T"] => "Γ ⊢ fn x -> e : S -> T", "If `x` has an annotation, it is `S`.";
        App "App" ["Γ ⊢ f : S -> T", "Γ ⊢ e : S"] => "Γ ⊢ f e : T",
            "The argument must have the parameter's type. With subtyping, a `bot` applied to anything gives `bot`.";
        Let "Let" ["Γ ⊢ e₁ : S", "Γ, x : ∀α. S ⊢ e₂ : T"] => "Γ ⊢ let x = e₁ in e₂ : T",
            "No `α` is free in Γ. Unless `e₁` is a value, each `α` is covariant in `S`. A pattern may stand for `x`.";
        LetRec "LetRec" ["Γ, f : S ⊢ e₁ : S", "Γ, f : ∀α. S ⊢ e₂ : T"] => "Γ ⊢ let rec f = e₁ in e₂ : T",
            "No `α` is free in Γ. Inside its own group, `f` has just one type.";
        Annot "Annot" ["Γ ⊢ e : T"] => "Γ ⊢ (e : T) : T", "";
    }
    "Operators" {
        Add "Add" ["Γ ⊢ e₁ : N", "Γ ⊢ e₂ : N"] => "Γ ⊢ e₁ + e₂ : N", "`N` is `int` or `float`.";
        Minus "Minus" ["Γ ⊢ e₁ : N", "Γ ⊢ e₂ : N"] => "Γ ⊢ e₁ - e₂ : N", "`N` is `int` or `float`.";
        Mul "Mul" ["Γ ⊢ e₁ : N", "Γ ⊢ e₂ : N"] => "Γ ⊢ e₁ * e₂ : N", "`N` is `int` or `float`.";
        Div "Div" ["Γ ⊢ e₁ : N", "Γ ⊢ e₂ : N"] => "Γ ⊢ e₁ / e₂ : N", "`N` is `int` or `float`.";
        Mod "Mod" ["Γ ⊢ e₁ : int", "Γ ⊢ e₂ : int"] => "Γ ⊢ e₁ % e₂ : int", "";
        Neg "Neg" ["Γ ⊢ e : N"] => "Γ ⊢ -e : N", "`N` is `int` or `float`.";
        Concat "Concat" ["Γ ⊢ e₁ : str", "Γ ⊢ e₂ : str"] => "Γ ⊢ e₁ ++ e₂ : str", "";
        And "And" ["Γ ⊢ e₁ : bool", "Γ ⊢ e₂ : bool"] => "Γ ⊢ e₁ && e₂ : bool", "";
        Or "Or" ["Γ ⊢ e₁ : bool", "Γ ⊢ e₂ : bool"] => "Γ ⊢ e₁ || e₂ : bool", "";
        Compare "Compare" ["Γ ⊢ e₁ : T", "Γ ⊢ e₂ : T"] => "Γ ⊢ e₁ < e₂ : bool",
            "Likewise the other five comparisons. `T` is not `top`, nor under `==` and `!=` a function.";
    }
    "Branches" {
        If "If" ["Γ ⊢ e₁ : bool", "Γ ⊢ e₂ : T", "Γ ⊢ e₃ : T"] => "Γ ⊢ if e₁ then e₂ else e₃ : T",
            "With subtyping, `T` is the join of the branches' own types.";
        Match "Match" ["Γ ⊢ e : S", "⊢ p₁ : S", "Γ, vars(p₁) ⊢ e₁ : T", "…"]
            => "Γ ⊢ match e with p₁ -> e₁ | … : T",
            "Every arm is like the first, and a guard is a `bool`. With subtyping, `T` is the join of the arms' own types.";
    }
    "Data" {
        Tuple "Tuple" ["Γ ⊢ e₁ : T₁", "…", "Γ ⊢ eₙ : Tₙ"] => "Γ ⊢ (e₁, …, eₙ) : T₁ * … * Tₙ", "";
        Con "Con" ["Γ ⊢ e : S"] => "Γ ⊢ C e : T", "`T` is an instance of a type that has `C of S`.";
        Const "Const" [] => "Γ ⊢ C : T", "`T` is an instance of a type that has `C`, with no payload.";
        Nil "Nil" [] => "Γ ⊢ [] : T list", "";
        List "List" ["Γ ⊢ e₁ : T", "…", "Γ ⊢ eₙ : T"] => "Γ ⊢ [e₁, …, eₙ] : T list",
            "With subtyping, `T` is the join of the items' own types.";
        Cons "Cons" ["Γ ⊢ e₁ : T", "…", "Γ ⊢ e : T list"] => "Γ ⊢ e₁ :: … :: e : T list", "";
        Record "Record" ["Γ ⊢ e₁ : S₁", "…"] => "Γ ⊢ R { x₁ = e₁, … } : T",
            "`T` is an instance of `R` whose fields are `x₁: S₁` and so on.";
        Update "Update" ["Γ ⊢ e : T", "Γ ⊢ e₁ : S₁", "…"] => "Γ ⊢ { e | x₁ = e₁, … } : T",
            "`T` is a record with the field `x₁: S₁`, and so on.";
        Field "Field" ["Γ ⊢ e : T"] => "Γ ⊢ e.x : S",
            "`T` is known by now to be a record with the field `x: S`, or a borrow of one.";
    }
    "Regions, resources and traits" {
        Region "Region" ["Γ ⊢ e : T"] => "Γ ⊢ region R { e } : T", "`T` does not mention `R`.";
        RegionLoop "RegionLoop" ["Γ, x : S option ⊢ e : (S, T) region_flow"] => "Γ ⊢ region R loop x { e } : T", "";
        Borrow "Borrow" ["Γ ⊢ e : T"] => "Γ ⊢ &R e : &R T", "Likewise the other modes of borrowing.";
        With "With" ["Γ ⊢ e₁ : S", "Γ, x : S ⊢ e₂ : T"] => "Γ ⊢ with x = e₁ in e₂ : T", "";
        Pack "Pack" ["Γ ⊢ e : S"] => "Γ ⊢ dyn C e : dyn C", "`S` implements the trait `C`.";
    }
    "Patterns" {
        PatternVar "P-Var" [] => "⊢ x : T", "It binds `x : T`. `vars(p)` is all that `p` binds.";
        PatternWild "P-Wild" [] => "⊢ _ : T", "";
        PatternLiteral "P-Lit" [] => "⊢ c : T", "`c` is a literal of the type `T`.";
        PatternTuple "P-Tuple" ["⊢ p₁ : T₁", "…", "⊢ pₙ : Tₙ"] => "⊢ (p₁, …, pₙ) : T₁ * … * Tₙ",
            "With subtyping, the tuple may be wider than the pattern.";
        PatternCon "P-Con" ["⊢ p : S"] => "⊢ C p : T", "`T` is an instance of a type that has `C of S`.";
        PatternConst "P-Const" [] => "⊢ C : T", "`T` is an instance of a type that has `C`, with no payload.";
        PatternList "P-List" ["⊢ p₁ : T", "…"] => "⊢ [p₁, …] : T list", "A final `...p` matches a `T list`.";
        PatternRecord "P-Record" ["⊢ p₁ : S₁", "…"] => "⊢ R { x₁ = p₁, … } : T",
            "`T` is an instance of `R` with the field `x₁: S₁`, and so on.";
        PatternAs "P-As" ["⊢ p : T"] => "⊢ p as x : T", "It also binds `x : T`.";
        PatternOr "P-Or" ["⊢ p₁ : T", "…", "⊢ pₙ : T"] => "⊢ p₁ | … | pₙ : T",
            "Every alternative binds the same variables, at the same types.";
    }
    "Declarations" {
        Define "Def" ["Γ ⊢ e : T"] => "Γ ⊢ let x = e ⇒ x : ∀α. T",
            "What follows `⇒` joins Γ for the rest of the program. Each `α` is chosen as in Let.";
        DefineRec "DefRec" ["Γ, f : T ⊢ e : T"] => "Γ ⊢ let rec f = e ⇒ f : ∀α. T", "Each `α` is chosen as in LetRec.";
        Extern "Extern" [] => "Γ ⊢ extern fn x: T ⇒ x : ∀α. T", "Every variable of `T` is quantified.";
        Trait "Trait" ["Γ ⊢ e₁ : S₁", "…"] => "Γ ⊢ trait C α { m₁ : T₁ = e₁; … } ⇒ m₁ : ∀α. C α ⇒ T₁, …",
            "A default is optional, and must fit only the impls that use it.";
        Impl "Impl" ["Γ ⊢ e₁ : S₁", "…"] => "Γ ⊢ impl C T { m₁ = e₁; … }",
            "`S₁` is the type that the trait gives `m₁`, with `T` for the trait's parameter.";
    }
    "Sugar" {
        Parameters "Fn*" ["Γ, x₁ : S₁, …, xₙ : Sₙ ⊢ e : T"] => "Γ ⊢ fn (x₁, …, xₙ) -> e : S₁ -> … -> Sₙ -> T", "";
        Section "Section" ["Γ ⊢ e : S"] => "Γ ⊢ (op e) : S -> T", "`op` takes two of `S` and gives a `T`.";
        Pipe "Pipe" ["Γ ⊢ f : S -> T", "Γ ⊢ e : S"] => "Γ ⊢ e |> f : T", "Likewise `f <| e` and `f @@ e`.";
        Compose "Compose" ["Γ ⊢ g : T -> U", "Γ ⊢ f : S -> T"] => "Γ ⊢ f >> g : S -> U", "Likewise `g << f`.";
        Range "Range" ["Γ ⊢ e₁ : int", "Γ ⊢ e₂ : int"] => "Γ ⊢ e₁..e₂ : int list",
            "It calls `range`. If the program has its own, that is one more premise.";
        Interpolation "Interp" ["Γ ⊢ e₁ : str", "…"] => "Γ ⊢ \"…{e₁}…\" : str", "";
        Block "Block" ["Γ ⊢ e₁ : T₁", "…", "Γ ⊢ eₙ : Tₙ"] => "Γ ⊢ { e₁; …; eₙ } : Tₙ", "";
        IfThen "IfThen" ["Γ ⊢ e₁ : bool", "Γ ⊢ e₂ : unit"] => "Γ ⊢ if e₁ then e₂ : unit", "";
        IfLet "IfLet" ["Γ ⊢ e₁ : S", "⊢ p : S", "Γ, vars(p) ⊢ e₂ : T", "Γ ⊢ e₃ : T"]
            => "Γ ⊢ if let p = e₁ then e₂ else e₃ : T", "Without `else`, `T` is `unit`.";
        TryOption "TryOption" ["Γ ⊢ e₁ : S option", "⊢ p : S", "Γ, vars(p) ⊢ e₂ : T option"]
            => "Γ ⊢ let p = e₁? in e₂ : T option", "";
        TryResult "TryResult" ["Γ ⊢ e₁ : (S, E) result", "⊢ p : S", "Γ, vars(p) ⊢ e₂ : (T, E) result"]
            => "Γ ⊢ let p = e₁?! in e₂ : (T, E) result", "";
        For "For" ["Γ ⊢ e₁ : S list", "Γ, x : S ⊢ e₂ : T"] => "Γ ⊢ for x in e₁ do e₂ : unit",
            "It calls `list_iter`. If the program has its own, that is one more premise.";
        While "While" ["Γ ⊢ e₁ : bool", "Γ ⊢ e₂ : T"] => "Γ ⊢ while e₁ do e₂ : unit", "";
        Comprehension "Comprehension" ["Γ ⊢ e₁ : S list", "…", "Γ, x : S ⊢ e : T"] => "Γ ⊢ [e | x <- e₁, …] : T list",
            "Each filter is a `bool`, and each generator's variable is in scope in the clauses after it.";
    }
    "Subtyping" {
        Sub "Sub" ["Γ ⊢ e : S", "S <: T"] => "Γ ⊢ e : T", "Subsumption. The compiled program converts the value here.";
        SubRefl "S-Refl" [] => "T <: T", "";
        SubTop "S-Top" [] => "S <: top", "";
        SubBot "S-Bot" [] => "bot <: T", "";
        SubArrow "S-Arrow" ["T₁ <: S₁", "S₂ <: T₂"] => "S₁ -> S₂ <: T₁ -> T₂",
            "Parameters are contravariant: their premise goes the other way.";
        SubTuple "S-Tuple" ["n ≥ m", "S₁ <: T₁", "…", "Sₘ <: Tₘ"] => "<S₁, …, Sₙ> <: <T₁, …, Tₘ>",
            "Width and depth in one step, so that the checker needs no S-Trans.";
        SubNamed "S-Named" ["S₁ <: T₁", "…"] => "(S₁, …) N <: (T₁, …) N",
            "A premise is reversed where `N` is contravariant, and is an equation where it is invariant.";
        SubWidth "S-Width" ["n ≥ m"] => "<T₁, …, Tₙ> <: <T₁, …, Tₘ>", "A tuple may have more elements than are wanted.";
        SubDepth "S-Depth" ["S₁ <: T₁", "…", "Sₙ <: Tₙ"] => "<S₁, …, Sₙ> <: <T₁, …, Tₙ>", "";
        SubTrans "S-Trans" ["S <: U", "U <: T"] => "S <: T", "No algorithm can use this rule, since it would have to guess `U`.";
    }
    "Join" {
        JoinRefl "J-Refl" [] => "T ⊔ T = T", "";
        JoinTop "J-Top" [] => "top ⊔ T = top", "Or the other way round.";
        JoinBot "J-Bot" [] => "bot ⊔ T = T", "Or the other way round.";
        JoinArrow "J-Arrow" ["S₁ ⊓ T₁ = U₁", "S₂ ⊔ T₂ = U₂"] => "(S₁ -> S₂) ⊔ (T₁ -> T₂) = U₁ -> U₂",
            "Parameters are contravariant, so they take their meet.";
        JoinTuple "J-Tuple" ["S₁ ⊔ T₁ = U₁", "…"] => "<S₁, …> ⊔ <T₁, …> = <U₁, …>", "The join is as wide as the narrower tuple.";
        JoinNamed "J-Named" ["S₁ ⊔ T₁ = U₁", "…"] => "(S₁, …) N ⊔ (T₁, …) N = (U₁, …) N",
            "Contravariant arguments take their meet, and invariant ones must be equal.";
        JoinElse "J-Else" [] => "S ⊔ T = top", "No other rule fits, so the types have only `top` in common.";
    }
    "Meet" {
        MeetRefl "M-Refl" [] => "T ⊓ T = T", "";
        MeetBot "M-Bot" [] => "bot ⊓ T = bot", "Or the other way round.";
        MeetTop "M-Top" [] => "top ⊓ T = T", "Or the other way round.";
        MeetArrow "M-Arrow" ["S₁ ⊔ T₁ = U₁", "S₂ ⊓ T₂ = U₂"] => "(S₁ -> S₂) ⊓ (T₁ -> T₂) = U₁ -> U₂",
            "Parameters are contravariant, so they take their join.";
        MeetTuple "M-Tuple" ["S₁ ⊓ T₁ = U₁", "…"] => "<S₁, …> ⊓ <T₁, …> = <U₁, …>",
            "The meet is as wide as the wider tuple, and copies its extra elements.";
        MeetNamed "M-Named" ["S₁ ⊓ T₁ = U₁", "…"] => "(S₁, …) N ⊓ (T₁, …) N = (U₁, …) N",
            "Contravariant arguments take their join, and invariant ones must be equal.";
        MeetElse "M-Else" [] => "S ⊓ T = bot", "No other rule fits, so only `bot` is below both types.";
    }
}
