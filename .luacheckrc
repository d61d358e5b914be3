max_line_length = 120

local script_functions = [[
    wait wait_until wait_animation time state_time vec dot distance turn_between print
    move_to move_to_enemy move_to_enemy_height move_to_thing move_out_of_range move_to_attack_position move_to_cover
    move_direct slide_to wander face face_enemy stop status flags blocker destination why_unreachable travel_time
    kick set_style steer_towards steer_away steer_wander steer_waypoint
    position facing health run_speed thing items can_see find_enemy set_enemy enemy
    set_skill aim fire melee animate is_animating sound
    assert error ipairs pairs select tonumber tostring type math string table
]]
local read_globals = {}
for name in script_functions:gmatch("%S+") do read_globals[name] = { other_fields = true } end

std = "lua54"
files["crates/footwork-lua/scripts"] = { std = { globals = { "states", "data" }, read_globals = read_globals } }
