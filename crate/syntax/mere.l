/* Mere's tokens. The build turns these rules into the table that scans every program.
   The longest match wins, and between equally long matches the earlier rule. */

%option stack

/* HOLE is inside the braces of "text {hole} text"; BRACES is inside further braces there. */
%s HOLE BRACES

digit     [0-9]
word      [A-Za-z0-9_]
exponent  [eE][+-]?{digit}+
text      ([^"\\{\n]|\\(.|\r?\n))*

%%

[ \t\r\n\u{a0}\u{feff}]+                return Whitespace;
<INITIAL>"//"[^\r\n]*(\r+[^\r\n]+)*     return Comment;
<HOLE,BRACES>"//"[^\r\n{}"]*            return Comment;

"and"        return And;
"as"         return As;
"derive"     return Derive;
"do"         return Do;
"drop"       return Drop;
"dyn"        return Dyn;
"else"       return Else;
"extern"     return Extern;
"false"      return False;
"fn"         return Fn;
"for"        return For;
"if"         return If;
"impl"       return Impl;
"import"     return Import;
"in"         return In;
"let"        return Let;
"match"      return Match;
"module"     return Module;
"of"         return Of;
"open"       return Open;
"rec"        return Rec;
"region"     return Region;
"signature"  return Signature;
"then"       return Then;
"trait"      return Trait;
"true"       return True;
"type"       return Type;
"using"      return Using;
"view"       return View;
"when"       return When;
"while"      return While;
"with"       return With;

"_"                    return Underscore;
[a-z_]({word}|')*      return Name;
[A-Z]({word}|')*       return UpperName;
'[A-Za-z_]{word}*      return TypeVariable;

{digit}+|0[xX][0-9A-Fa-f]+                        return Int;
{digit}+(\.{digit}+{exponent}?|{exponent})        return Float;
<INITIAL>'([\x00-\x5b\x5d-\x7f]|\\[ntr0\\'"])'    return Char;
<HOLE,BRACES>'([\t !#-\x5b\x5d-z|~]|\\[ntr0\\'])' return Char;

<INITIAL>\"{text}\"    return String;
<INITIAL>\"{text}\{    { BEGIN(HOLE); return StringStart; }
<HOLE>\}{text}\{       return StringMiddle;
<HOLE>\}{text}\"       { BEGIN(INITIAL); return StringEnd; }

<INITIAL>"{"           return LeftBrace;
<INITIAL>"}"           return RightBrace;
<HOLE,BRACES>"{"       { yy_push_state(BRACES); return LeftBrace; }
<BRACES>"}"            { yy_pop_state(); return RightBrace; }

"("      return LeftParen;
")"      return RightParen;
"["      return LeftBracket;
"]"      return RightBracket;
","      return Comma;
";"      return Semicolon;
":"      return Colon;
"."      return Dot;
"..."    return Ellipsis;
"="      return Equals;
"|"      return Bar;
"&"      return Ampersand;
"\\"     return Backslash;
"->"     return Arrow;
"<-"     return LeftArrow;
"?"      return Question;
"?!"     return QuestionBang;

"+"      return Plus;
"-"      return Minus;
"*"      return Star;
"/"      return Slash;
"%"      return Percent;
"++"     return PlusPlus;
"::"     return ColonColon;
".."     return DotDot;
"=="     return EqualEqual;
"!="     return NotEqual;
"<"      return Less;
"<="     return LessEqual;
">"      return Greater;
">="     return GreaterEqual;
"&&"     return AndAnd;
"||"     return OrOr;
"<<"     return LessLess;
">>"     return GreaterGreater;
"|>"     return Pipe;
"<|"     return BackPipe;
"@@"     return AtAt;

 /* The rest are mistakes. Giving each its own token lets the parser name it and carry on. */

<INITIAL>\"{text}                             return UnclosedString;
<HOLE>\}{text}                                { BEGIN(INITIAL); return UnclosedStringEnd; }
<HOLE,BRACES>\"                               { BEGIN(INITIAL); return QuoteInHole; }
<INITIAL>[“”„][^“”"\n]*[“”"]?    return CurlyString;
<INITIAL>[‘’]([^‘’'\n][‘’'])?                 return CurlyString;
'([^\x00-\x7f]|\\.|[A-Za-z_]{word}+)'         return BadChar;
<INITIAL>"#"[^\r\n]*                          return ForeignComment;
<INITIAL>"/*"([^*]|\*+[^*/])*(\*+"/"?)?       return ForeignComment;
[^\x00-\x7f\u{a0}\u{feff}“”„‘’]+|.            return Unknown;
