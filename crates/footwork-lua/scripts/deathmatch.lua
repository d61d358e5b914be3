-- A deathmatch bot: it collects items, fights what it sees, hunts what it loses sight of, and hides when hurt.

data = {
    skill = { error = 3, reaction_time = 0.25, turn_speed = 540 },
    gun = { damage = 9, range = 2000 },
    launcher = { damage = 60, speed = 900, radius = 2, blast_radius = 120 },
    launcher_ranges = { 250, 700 },
    low_health = 35,
    -- What it remembers.
    loaded_at = 0,
    brave_until = 0,
}

local function spots_enemy()
    set_enemy(find_enemy())
    return enemy() ~= nil
end

-- Aiming turns only the weapon, so the bot shoots as it runs.
local function shoot(foe)
    local range = thing(foe.id).gap
    local is_rocket = range > data.launcher_ranges[1] and range < data.launcher_ranges[2]
    local weapon = is_rocket and data.launcher or data.gun
    if aim(foe.id, weapon) and time() >= data.loaded_at then
        fire(weapon)
        data.loaded_at = time() + (is_rocket and 0.8 or 0.15)
    end
end

-- The best of a few items drawn at random: near ones, and health when it is needed.
local function choose_item()
    local there, best, best_cost = items(), nil, math.huge
    for _ = 1, math.min(#there, 3) do
        local item = there[math.random(#there)]
        local cost = travel_time(item) or math.huge
        if item.health > 0 and health() < data.low_health * 2 then cost = cost / 4 end
        if cost < best_cost then best, best_cost = item, cost end
    end
    return best
end

-- Heads for an item, or roams if it finds none.
local function set_off()
    local item = choose_item()
    if item and move_to(item) then return time() + 15 end
    wander()
    return time() + 1
end

function states.spawn()
    set_skill(data.skill)
    return "collect"
end

function states.collect()
    local deadline = set_off()
    repeat
        if spots_enemy() then return "fight" end
        wait(0.1)
    until flags().done or time() > deadline
end

function states.fight()
    local deadline = 0
    while true do
        local foe = enemy()
        if not foe then return "collect" end
        if foe.seconds_unseen > 0.5 then return "hunt" end
        if health() < data.low_health and time() > data.brave_until then return "take_cover" end
        -- A bot that stands still is easy to hit.
        if flags().done or time() > deadline then deadline = set_off() end
        shoot(foe)
        wait()
    end
end

function states.hunt()
    move_to_enemy()
    while enemy() and not flags().done and state_time() < 6 do
        local seen = find_enemy()
        if seen then
            set_enemy(seen)
            wait(0.1)
            return "fight"
        end
        wait(0.1)
    end
    return "collect"
end

function states.take_cover()
    data.brave_until = time() + 8
    if not (enemy() and move_to_cover(thing(enemy().id).eyes)) then return "fight" end
    while enemy() and not flags().done and state_time() < 4 do
        if enemy().visible then shoot(enemy()) end
        wait()
    end
    wait(0.5)
    return "collect"
end

return "spawn"
