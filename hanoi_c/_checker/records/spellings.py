"""The ways in which people and programs spell one move. To add one, add it to `SPELLINGS`.

A pattern sees one record as `plain.bare` leaves it, after any marker. It is in the notation of
patterns.py, where `~` is an optional space and `<name>` is an entry of `SUBPATTERNS`. It must have
the groups `source`, `target` and `remark`, and may have `disc`. They are tried in order.

`(?(group) yes | no )` matches `yes` if that group has matched, and otherwise `no`. `(?!)`
never matches.
"""

SPELLINGS = {
    # [1, 1, 3]    (A, C)    move(A, C)
    "brackets": r"""
        (?: move (?: _?dis[ck] )? ~[:=]?~ )? [\[(] ~
        (?: (?P<disc> <number> ) <between> )? (?P<source> <name> ) <between> (?P<target> <name> )
        ~,?~ [\])] <remark>
    """,
    # 1 3    1,1,3    1: A C    A | C    The first delimiter must be used throughout.
    "row": r"""
        (?= (?: <number> ~:~ )? <name> ~ (?P<delimiter> [,;|] )? )
        (?: (?P<disc> <number> ) (?: ~:~ | (?(delimiter) ~(?P=delimiter)~ | [ ] ) ) )?
        (?P<source> <name> ) (?(delimiter) ~(?P=delimiter)~ | [ ] )
        (?P<target> <name> ) <row_remark>
    """,
    # Move disk 1 from peg A to peg C    Disc 1: A → C    A to C
    "words": r"""
        (?= .*? (?: [→>] | to | \bon\b ) )  # a quick test, for speed
        <disc_phrase> (?: (?: from | off | on | at ) ~[:=]?~ )? <source_phrase>
        ~ (?: <to> | → | > ) ~ <target_phrase> <disc_at_end> <remark>
    """,
    # Put disc 1 onto C from A    C ← A
    "backwards": r"""
        (?= .*? (?: ← | (?:to|on)\b .*? from ) )  # a quick test, for speed
        <disc_phrase> (?P<says_to> (?: <to> | on ) ~ )? <target_phrase>
        ~ (?(says_to) ,?~ from ~[:=]? | ← ) ~ <source_phrase> <disc_at_end> <remark>
    """,
    # A-C    1 - 3    Disc 1: A-C
    "dash": r"""
        (?: (?P<noun> <disc_noun> )? ~ (?P<disc> <number> ) (?: ~:~ | [ ] ) )?
        (?P<source> <name> ) (?: - | [ ]-[ ] ) (?P<target> <name> ) <row_remark>
    """,
    # AC    1:AC
    "letters": r"""
        (?: (?P<disc> <number> ) ~:~ )? (?-i: (?P<source> <initial> ) (?P<target> <initial> ) )
        <row_remark>
    """,
    # 원반 1을 A에서 C로 옮긴다.
    "korean": r"""
        (?P<noun> 원반 ) ~ (?P<disc> <number> ) ~[을를]~ (?P<source> <name> | [a-z]{2} ) ~에서~
        (?P<target> <name> | [a-z]{2} ) ~으?로~옮긴다 <remark>
    """,
}

SUBPATTERNS = {
    # Words
    "verb": r"""
          mov(?:e[ds]?|ing) | shift(?:s|ed|ing)? | transfer(?:s|red|ring)? | put(?:s|ting)?
        | plac(?:e[ds]?|ing) | tak(?:e[ns]?|ing) | carr(?:y|ied) | bring | goes
    """,
    "disc_noun": r"dis[ck] | ring | plate",
    "peg_noun": r"peg | rod | pole | tower | stack | stick | post | pillar | needle | pin",
    "role": r"""
          source | src | origin | start | target | dest(?:ination)? | dst | goal | end
        | aux(?:iliary)? | spare | helper | temp(?:orary)? | intermediate
    """,
    "place": r"(?: left | right ) (?: -?most )? | mid(?:dle)? | cent(?:er|re)",
    "size": r"""
          (?: (?: second | next ) [ -] )? (?: smallest | largest | biggest )
        | small(?:er)? | little | tiny | larger? | big(?:ger)? | bottom
        | (?: medium | middle | mid ) (?: [ -]sized? )?
    """,
    "number_word": r"""
          two | three | four | five | six | seven | eight | nine | ten | eleven | twelve
        | [a-z]+teen | (?: twen | thir | for | fif | six | seven | eigh | nine ) ty [a-z-]*+
        | (?: hundred | thousand | million | dozen ) s? | many | several | few | couple
    """,
    "repetition": r"""
          \b (?: twice | thrice | times | repeat(?:ed|edly)? | etc | vice[ ]versa ) \b
        | \b (?: and | then ) [ ] (?: so[ ]on | back ) \b | \( again \)
        | \b once [ ] (?: more | again ) \b
        | \b (?: [0-9]++ | one | <number_word> ) [ ] more \b (?! [ ]? \w )  # two more
        | \b (?: moves | steps ) [ ] [0-9]++ ~-~ [0-9]                      # moves 1-7
        | (?: \+ | \b (?: and | plus | then ) ) ~ (?: 1 | one ) [ ] (?: move | step ) \b
        | \b (?: [0-9]++ | <number_word> | both ) [ ] <disc_noun>s \)       # (2 discs)
        | [2-9两二三四五六七八九十] [0-9]*+ ~ (?<! 第. ) [次遍]             # Chinese for "3 times"
        | (?<![a-z]) [x×] ~ (?! 1\b ) [0-9] | \b (?! 1~[x×] ) [0-9]++ ~ [x×] (?!\w)     # x10, 10x
        | (?<! dis[ck][ ] ) (?<! dis[ck] )                  # not "disk 2 moves"
          \b (?: [0-9]++ k? | <number_word> | n ) (?: [ -] [a-z]++ ){0,2}? [ -]?
          (?: moves | steps ) \b                            # 3 moves, six more moves
        | \b (?: more | another | extra ) [ ] (?: time | move | step ) s? \b
    """,
    # A letter of an alphabet that has spaces between its words: Latin, Greek or Cyrillic.
    "in_word": r"(?-i: [a-zA-ZÀ-ÖØ-öø-\u052f\u1e00-\u1fff] )",
    # Values. A `Lexicon` sets `<label>` to any of the caller's labels, and `<word_label>` to any
    # of those that is not a number. It adds to `<initial>` any other letters that name pegs.
    "label": r"(?!)",
    "word_label": r"(?!)",
    "initial": r"[A-C]",
    "number": r"[0-9]{1,99}+ (?! \.[0-9] )",
    "thousands": r"[1-9][0-9]{0,2} (?> ,[0-9]{3} ){1,32}+ (?![0-9])",  # 1,023
    "step": r"<thousands> | [0-9]{1,99}+",
    "letter": r"""
          (?<![a-z]) [a-z] (?![a-z])                        # alone
        | (?-i: (?<=[a-z]) [A-Z] (?![A-Z]) )                # the A of PegA
    """,
    "letter_pair": r"(?<! <in_word> ) (?-i: <initial>{2} ) (?! <in_word> )",
    "usual_name": r"<label> | <number> | <place> | <letter>",
    "name": r"<usual_name>",
    "any_name": r"""
          <name> | <role> (?![a-z])
        | (?(disc) \b (?! (?: the | to | from | an? | its? | top ) \b | <peg_noun> | <disc_noun> )
                   [^\W\d]\w*+ | (?!) )                     # any word, if a numbered disc moves
    """,
    # Phrases
    "before_peg": r"""
        (?: the~ )? (?: <role> \b ~ )?                        # the source
        (?: (?: <peg_noun> | [pt](?=[0-9]) ) [ _]? [#:]?~ )??   # peg #, or the P of P1
    """,
    "after_peg": r"""
        (?: ~<peg_noun> (?![a-z]) )?                        # the left peg
        (?: ~\( [\w ]{1,20} \) (?= ~,?~ (?: to | onto | from | → ) ) )?   # A (source) to ...
    """,
    "source_phrase": r"""
        <before_peg> (?P<source_bracket> \(~ )? (?P<source> <any_name> )
        (?(source_bracket) ~\) ) <after_peg>
    """,
    "target_phrase": r"""
        <before_peg> (?P<target_bracket> \(~ )? (?P<target> <any_name> )
        (?(target_bracket) ~\) ) <after_peg>
    """,
    "disc_phrase": r"""
        (?: (?P<verb> <verb> ) ~:?~ )?                      # Move
        <disc_adjective>                                    # the smallest
        (?P<noun> <disc_noun> (?!s) [ _]?                   # disc,
                | d (?=[0-9])                               # the D of D1,
                | (?(size) one~ | (?!) ) )?                 # or the "one" of "the small one"
        <disc_number> <after_disc>
        ~ (?: (?: is | was )?~ <verb> ~ )?                  # the "moved" of "Disc 1, moved"
    """,
    "disc_adjective": r"""
        (?: (?: the | a | one | it \b | 1 (?= ~<disc_noun> ~from ) ) ~ )? (?: top(?:most)?~ )?
        (?: (?P<size> <size> ) ~                            # smallest
          | (?! 1~<disc_noun> ) (?P<ordinal> [0-9]{1,6} ) (?: st | nd | rd | th )?~
            (?= <disc_noun> ~from )                         # the "2nd" of "the 2nd disc from"
        )?
    """,
    "disc_number": r"""
          (?(noun) (?: number | no\.? | [#:=] )?~           # disc number 1
                   (?P<disc_bracket> \(~ (?: <disc_noun>~ )? )? )   # disc (disk 1)
          (?P<disc> <number> ) (?(disc_bracket) ~\) )
        | (?(noun) (?! ~\#?[0-9] ) )                        # none. In "disc 1 to 3", 1 is no peg.
    """,
    "after_disc": r"""
        (?(noun) (?: ~\( (?: (?P<size_after> <size> ) | [^()0-9]{1,30} ) \) )?
                 ~[,:;|-]?                                  # after a noun: "disc 1 (small):"
          | (?(size) :?                                     # after a size alone: "small:"
              | (?(verb) ~,?                                # no colon: "Move 3:" is a step
                  | (?(disc) ~[,:;|-]? ) ) ) )              # after a number alone: "1:"
    """,
    "disc_at_end": r"""
        (?: ~[,:(\[-]?~ (?: <verb>~ )? (?: the~ )?
            (?: (?: <disc_noun> ~[#:=]?~ | d ) (?P<disc_last> <number> )    # (disc 1)
              | (?: <disc_noun> ~:~ )? (?P<size_last> <size> ) (?: ~<disc_noun> | ~one )?
                (?= [)\].]*$ )                                              # (small)
              | (?(disc) (?!) )                             # If no disc came earlier,
                (?<! [\w,] ) (?<! [\w,][ ] )                # and it is not a third value in a row:
                (?P<number_last> <number> ) (?= [)\]] | [.,;]*$ )           # (1)
            ) ~[)\]]?
        )?
    """,
    "to": r"""
        ,?~ (?: (?: over~ | back~ )? (?: on~to | into | to )
              | and~ <verb> ~it~ (?: on~to | on | to )      # and put it on
            ) ~[:=]?
    """,
    "between": r"~[,;]~ | [ ]",
    # What may follow a move in its record. moves.py checks that it names no other peg.
    "remark": r"""
        (?P<remark> ~ (?: [.,;:!|()\[\]{}\#] | //
                        | [-=] (?! ~<usual_name> \W*$ )
                        | → (?! ~<before_peg> <usual_name> (?! ~[:=] ) )    # not A → B → C
                        | [^\x00-\x7f\w←→]                  # ✓
                        | (?: using | via | on~top | onto~<disc_noun> ) \b
                      ) .* )?
    """,
    "row_remark": r"(?P<remark> [ .,;|\]}]*+ (?: (?: \# | // | \( (?=[a-z]{2}) ) .* )? )",
    "stack": r"\[ [0-9,\s]*+ \]",
    # What may come before a spelling, as in "- Step 12: Then move ...".
    "lead_in": r"""
        (?: \{ (?= ~[0-9]++ ~: ) )?                         # an object whose keys are steps
        (?> [ ,;|>] | [-+] (?![0-9]) | \[ [ x]? \] )*+      # a bullet, a quotation, a check box
        (?: \[? [0-9]{2}:[0-9]{2}:[0-9]{2} [0-9.]*+ \]? [ ] )?      # a log's time
        (?: \#{2,6} [ ] (?= step | move~[0-9] ) )?          # a numbered heading
        (?> (?! <word_label> (?! ~[,:]?~ <verb> \b ) )      # not the label in "first → third"
            (?: and | then | now | next | first | finally | lastly ) \b ~[,:]?~ )*+
    """,
    "marker": r"""
          (?: step | move ) ~\#?~ ( <step> ) (?: ~(?:of|/)~<step> )? ~ (?: [.):|] | -[ ] )
        | step ~\#?~ ( <step> ) ~,?                         # Step 12, and above, Move 12 of 15:
        | [(\[]? ( <step> ) ~ (?: [):\]] | \. \)? )         # 12.  12)  (12)  12:
        | ( [0-9]{1,99}+ ) ~[,;|-]?~                        # 12 Move ..., and 12 | 1 | A → C
          (?= (?!moves) <verb> | <disc_noun> | (?<![0-9]) [0-9]++ [,;|: ]++ \w+ ~→ )
    """,
}
