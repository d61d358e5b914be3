use footwork_lua::{Budget, Script};

use crate::harness::{Play, YARD, at};

#[test]
fn nothing_leads_outside_or_round_the_budget() {
    let absent = "io os package require dofile loadfile load debug coroutine pcall xpcall collectgarbage \
        setmetatable getmetatable rawset next _G string.rep string.find string.gsub string.dump ('').rep \
        ('').match ('').gmatch table.move math.randomseed";
    for name in absent.split_whitespace() {
        let mut play = Play::of_state(&format!("print({name})"));
        play.run(0.1);
        assert_eq!(play.printed(), ["nil"], "{name}");
    }
}

#[test]
fn work_without_end_runs_out_of_instructions() {
    let bodies = [
        "while true do end",
        "local function again() return again() end again()",
        "table.sort({ 3, 2, 1 }, function() while true do end end)",
        "while true do move_to_cover(position()) end",
        "local sparse = {} for power = 61, 0, -1 do sparse[1 << power] = 1 end \
            while true do table.insert(sparse, 1, 0) table.remove(sparse, 1) end",
    ];
    for body in bodies {
        let error = Play::of_state(body).failure().to_string();
        assert!(error.starts_with("test.lua:2: it has used up its instruction budget"), "{body}: {error}");
    }
    let error = Script::new("top.lua", "\nwhile true do end", &YARD, 1).unwrap_err().to_string();
    assert!(error.starts_with("top.lua:2: it has used up its instruction budget"), "{error}");
}

#[test]
fn growth_without_end_runs_out_of_memory() {
    let bodies = [
        "local text = 'x' while true do text = text .. text end",
        "local chain while true do chain = { chain, 1, 2, 3, 4, 5, 6, 7 } end",
    ];
    for body in bodies {
        let error = Play::of_state(body).failure().to_string();
        assert_eq!(error, "test.lua:2: it has used up its memory budget", "{body}");
    }
}

#[test]
fn the_budget_is_for_one_frame_and_can_be_changed() {
    let source = "function states.count() for _ = 1, 50000 do end end return 'count'";
    Play::of(source).run(0.5);
    let mut budget = Budget::default();
    budget.instructions = 10_000;
    let script = Script::with_budget("test.lua", source, &YARD, 1, budget).unwrap();
    assert!(Play::new(script, at(0, 0)).failure().cause.contains("instruction budget"));
}

#[test]
fn an_error_names_its_file_and_line() {
    let cases = [
        ("\nmove_too()", "test.lua:3: attempt to call a nil value (global 'move_too')"),
        ("move_to(5)", "test.lua:2: move_to: argument 1 must be a point, not integer"),
        ("set_style { pase = 1 }", "test.lua:2: set_style: \"pase\" is not one of pace, "),
        ("set_style { avoids = 1 }", "test.lua:2: set_style: avoids must be true or false, not integer"),
        ("\n\nerror('oh')", "test.lua:4: oh"),
        ("error({})", "test.lua:2: error needs a message"),
        ("pairs(nil)", "test.lua:2: pairs needs a table"),
        ("\ndo return 'nowhere' end", "test.lua:3: there is no state \"nowhere\""),
        ("print(('%p'):format({}))", "test.lua:2: string.format: %p is not available"),
    ];
    for (body, expected) in cases {
        let error = Play::of_state(body).failure().to_string();
        assert!(error.starts_with(expected), "{error}");
    }
    let cases = [
        ("\u{feff}\r\n\r\nif then", "bad.lua:3: unexpected symbol"),
        ("data = {}", "bad.lua:1: a script must end by returning"),
        ("\nstop()", "bad.lua:2: stop can only be called from a state"),
        ("\x1bLua", "bad.lua:1: attempt to load a binary chunk"),
    ];
    for (source, expected) in cases {
        let error = Script::new("bad.lua", source, &YARD, 1).unwrap_err().to_string();
        assert!(error.starts_with(expected), "{error}");
    }
}

#[test]
fn an_error_stops_that_agent_alone() {
    let mut play = Play::of_state("move_to(vec(-900, 0, 24))");
    let other = play.add(at(0, -100), 1);
    let source = "function states.run() move_to(vec(-900, -100, 24)) wait(0.5) error('oh') end return 'run'";
    play.stage.set_script(other, Script::new("other.lua", source, &YARD, 1).unwrap());
    play.run(4.0);
    assert!(play.body(play.hero).position.x < -850.0);
    assert!((-250.0..-100.0).contains(&play.body(other).position.x));
    assert_eq!(play.stage.script(other).unwrap().error().unwrap().to_string(), "other.lua:1: oh");
}

#[test]
fn order_and_text_do_not_depend_on_addresses() {
    let mut play = Play::of_state(
        "local keys = {}
        for key in pairs { pear = 1, fig = 1, [10] = 1, apple = 1, [2] = 1 } do table.insert(keys, key) end
        print(table.concat(keys, ','), {}, print, ('%s %5.1f%%p'):format({}, 2), vec(1, 2, 3) * 2)
        local words = { 'bb', 'c', 'aa', 'a', 'ccc' }
        table.sort(words, function(a, b) return #a < #b end)
        print(table.remove(words, 2), table.unpack(words))",
    );
    play.run(0.1);
    assert_eq!(
        play.printed(),
        ["2,10,apple,fig,pear table function table   2.0%p (2, 4, 6)", "a c bb aa ccc"]
    );
}

#[test]
fn randomness_follows_the_seed() {
    let [first, again, other] = [1, 1, 2].map(|seed| {
        let source = "function states.roll() print(math.random(3, 5)) end return 'roll'";
        let mut play = Play::new(Script::new("dice.lua", source, &YARD, seed).unwrap(), at(0, 0));
        play.run(1.0);
        play.printed().concat()
    });
    assert!(first == again && first != other);
    assert!(first.chars().all(|roll| "345".contains(roll)) && "345".chars().all(|roll| first.contains(roll)));
}
