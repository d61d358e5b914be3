-- Looks about until it sees an enemy, then follows it for ever with steering alone. It never attacks.
-- The behaviour is that of the example follower of KAI, the GZDoom library. It suits a body of radius 30, height 56.

local TIC = 1 / 35

data = {
    speed = 175, -- a step of 10 every 2 tics
}

-- A state is a function. Returning a name switches state, and returning nothing runs it again in the next frame.
function states.look()
    set_enemy(find_enemy())
    while not enemy() do
        wait(10 * TIC)
        set_enemy(find_enemy())
    end
    return "follow"
end

function states.follow()
    local foe = enemy()
    if not foe then return "look" end
    -- Steering takes a step every 2 tics, and each call plays one frame of that.
    steer_towards(thing(foe.id).position, { speed = data.speed, detour_factor = 0.5 })
    if math.random() < 0.005 then sound("active") end
end

return "look"
