-- Winds itself up, then charges in straight legs that can be dodged, after the manner of Doom 3's berserker.

data = {
    reach = 32,        -- of its claws, from its box
    claw_damage = 20,
    charge_damage = 40,
    charge_range = 192, -- it charges an enemy farther off than this
    -- What it remembers.
    feels_pain = true,
    hurts_on_contact = false,
    health = 0,
    leg_start = false,
    leg_target = false,
    was_blocked = false,
}

local function target()
    local foe = enemy()
    return foe and thing(foe.id)
end

local function can_claw()
    return target() and target().gap <= data.reach
end

-- Every state waits through this, so damage is checked throughout.
local function next_frame()
    if data.hurts_on_contact and target() and target().gap <= 2 then melee(enemy().id, 2, data.charge_damage) end
    if data.feels_pain and health() < data.health then animate("pain") end
    data.health = health()
    wait()
end

local function play(animation)
    animate(animation)
    while is_animating() do next_frame() end
end

-- Every way out of a charge comes through here.
local function calm_down()
    data.feels_pain, data.hurts_on_contact = true, false
    set_style { avoids = true, pace = 0.5, blocked_radius = false }
    animate("idle")
end

function states.idle()
    calm_down()
    stop()
    repeat
        next_frame()
        set_enemy(find_enemy())
    until enemy()
    return "stalk"
end

function states.stalk()
    while target() do
        if can_claw() then return "claw" end
        if enemy().visible and target().gap > data.charge_range then return "rage" end
        move_to_enemy()
        next_frame()
    end
    return "idle"
end

function states.claw()
    face_enemy()
    if target() then melee(enemy().id, data.reach, data.claw_damage) end
    play("claw")
    return "stalk"
end

function states.rage()
    data.feels_pain = false
    set_style { avoids = false }
    face_enemy()
    animate("rage")
    while is_animating() do
        if can_claw() then
            calm_down()
            return "claw"
        end
        next_frame()
    end
    return "start"
end

function states.start()
    data.hurts_on_contact = true
    set_style { pace = 1, blocked_radius = 16 }
    stop()
    animate("charge")
    return "leg"
end

function states.leg()
    if not target() then return "finish" end
    data.leg_start, data.leg_target = position(), target().position
    local deadline = time() + (distance(data.leg_start, data.leg_target) + 256) / run_speed()
    face_enemy()
    repeat
        next_frame()
    until flags().hit_enemy or turn_between(facing(), data.leg_target - position()) < 10 or state_time() > 0.5
    move_to(data.leg_target) -- once: it runs to where the enemy was
    while not (flags().hit_enemy or flags().done or flags().blocked or time() > deadline) do
        kick(200)
        next_frame()
    end
    data.was_blocked = flags().blocked or flags().unreachable
    return flags().hit_enemy and "hit" or "miss"
end

function states.hit()
    data.hurts_on_contact = false
    stop()
    play("hit")
    return "finish"
end

function states.miss()
    if not target() then return "finish" end
    if turn_between(data.leg_target - data.leg_start, target().position - data.leg_start) > 10 then
        data.hurts_on_contact = false
        stop()
        play("miss")
        return "finish"
    elseif data.was_blocked then
        face_enemy()
        return "finish"
    end
    return "leg"
end

function states.finish()
    calm_down()
    return "stalk"
end

return "idle"
