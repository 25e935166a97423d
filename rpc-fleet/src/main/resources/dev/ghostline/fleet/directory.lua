-- The directory of sessions. Each operation is atomic, and may be repeated without harm.
-- ARGV: the keys' prefix, the operation, its arguments. Time is Redis's own, in milliseconds.
--
--   session:ID   hash        line, terms, slots, players, locked, open, deadline
--   present:ID   set         the identities of its players
--   holds:ID     sorted set  identity by the end of its reservation
--   player:NAME  sorted set  session id by the end of that player's reservation
--   address:IP   sorted set  session id and identity by the end of a reservation made from there
--   debt:NAME    string      when that player will have earned back the time for which slots were held
--   deadlines    sorted set  session id by the moment it counts as dead
--   all:TERM     sorted set  the ids of the sessions that a search for TERM finds, all at score 0
--   open:TERM    sorted set  the same for those that can be joined

local SWEEP = 32 -- dead sessions that each operation clears away
local BATCH = 128 -- ids that a search with several terms compares at once
local BUDGET = 2048 -- ids that a search may look at before it lets other clients in
local UNUSED_HOLDS = 3 -- so that one account cannot fill the fleet

-- An account pays for each millisecond that a slot is held for it, whichever the session, as in a leaky
-- bucket (GCRA). A cap on one reservation's age would be escaped by letting it lapse, or by moving on.
local PRICE = 4 -- time that it takes to earn one unit back, so in the long run it holds a quarter of a slot
local SAVED_HOLDS = 4 -- whole reservations that it may be in debt for: UNUSED_HOLDS, and one for retries

local call, prefix = redis.call, ARGV[1]
local time = call('TIME')
local now = time[1] * 1000 + math.floor(time[2] / 1000)

local function index(family, terms, id, member)
  for term in string.gmatch(terms, '[^\t]+') do
    if member then
      call('ZADD', prefix .. family .. term, 0, id)
    else
      call('ZREM', prefix .. family .. term, id)
    end
  end
end

local function unindex(id)
  local terms = call('HGET', prefix .. 'session:' .. id, 'terms') or ''
  index('all:', terms, id, false)
  index('open:', terms, id, false)
end

-- When a player's reservation ends, or now if there is none.
local function holdEnd(id, player)
  return math.max(now, tonumber(call('ZSCORE', prefix .. 'holds:' .. id, player) or 0))
end

local function debtOf(player)
  return math.max(0, tonumber(call('GET', prefix .. 'debt:' .. player) or 0) - now)
end

local function setDebt(player, debt)
  if debt > 0 then
    call('SET', prefix .. 'debt:' .. player, now + debt, 'PX', debt)
  else
    call('DEL', prefix .. 'debt:' .. player)
  end
end

-- Ends a reservation early. Only the time that was left is given back, so a short visit clears no debt.
local function release(id, player)
  local left = holdEnd(id, player) - now
  if left > 0 then
    setDebt(player, debtOf(player) - PRICE * left)
    call('ZREM', prefix .. 'holds:' .. id, player)
  end
end

local function drop(id)
  unindex(id)
  for _, player in ipairs(call('ZRANGE', prefix .. 'holds:' .. id, now, '+inf', 'BYSCORE')) do
    release(id, player)
  end
  call('DEL', prefix .. 'session:' .. id, prefix .. 'present:' .. id, prefix .. 'holds:' .. id)
  call('ZREM', prefix .. 'deadlines', id)
end

-- A live session, or nil.
local function read(id)
  local fields = call('HMGET', prefix .. 'session:' .. id, 'line', 'deadline', 'players', 'slots', 'locked')
  if not fields[1] or tonumber(fields[2]) <= now then
    return nil
  end
  local taken = fields[3] + call('ZCOUNT', prefix .. 'holds:' .. id, now + 1, '+inf')
  return {line = fields[1], taken = taken, full = taken >= tonumber(fields[4]), locked = fields[5] == 'true'}
end

local function isOpen(session)
  return not session.full and not session.locked
end

local function refreshOpen(id)
  local key = prefix .. 'session:' .. id
  local open = isOpen(read(id))
  if call('HGET', key, 'open') ~= tostring(open) then
    index('open:', call('HGET', key, 'terms'), id, open)
    call('HSET', key, 'open', tostring(open))
  end
end

local operations = {}

-- The players' identities follow the named arguments.
function operations.publish(id, line, terms, slots, players, locked, expiry)
  local key, present, holds = prefix .. 'session:' .. id, prefix .. 'present:' .. id, prefix .. 'holds:' .. id
  if call('HGET', key, 'terms') ~= terms then
    unindex(id)
    index('all:', terms, id, true)
    call('HDEL', key, 'open')
  end
  call('HSET', key, 'line', line, 'terms', terms, 'slots', slots, 'players', players, 'locked', locked,
    'deadline', now + expiry)
  call('ZADD', prefix .. 'deadlines', now + expiry, id)
  call('DEL', present)
  for i = 10, #ARGV do
    call('SADD', present, ARGV[i])
    release(id, ARGV[i])
  end
  call('ZREMRANGEBYSCORE', holds, '-inf', now)
  refreshOpen(id)
  return {}
end

-- The arguments are any number of ids.
function operations.withdraw()
  for i = 3, #ARGV do
    drop(ARGV[i])
  end
  return {}
end

-- Counts the members of a player's or an address's set whose reservation still stands, and drops the rest.
local function unusedHolds(key, reservationOf)
  local count = 0
  for _, member in ipairs(call('ZRANGE', key, 0, -1)) do
    if holdEnd(reservationOf(member)) > now then
      count = count + 1
    else
      call('ZREM', key, member)
    end
  end
  return count
end

local function note(key, member, duration)
  call('ZADD', key, now + duration, member)
  call('PEXPIRE', key, math.max(duration, call('PTTL', key)))
end

-- Whether an address has its most reservations, besides this one.
local function isCrowded(key, member, most)
  local count = unusedHolds(key, function(each) return string.match(each, '^(.-) (.*)$') end)
  return count >= most and not call('ZSCORE', key, member)
end

-- Answers {'HELD', line, taken}, or the reason why not. Without an address, only the account is limited.
function operations.reserve(id, player, duration, address, mostPerAddress)
  local session = read(id)
  if not session then
    return {'NOT_FOUND'}
  end
  -- A player whom the server still counts comes back to their own slot.
  if call('SISMEMBER', prefix .. 'present:' .. id, player) == 0 then
    if session.locked then
      return {'LOCKED'}
    end
    local heldUntil, byPlayer = holdEnd(id, player), prefix .. 'player:' .. player
    if heldUntil == now then
      if session.full then
        return {'FULL'}
      elseif unusedHolds(byPlayer, function(each) return each, player end) >= UNUSED_HOLDS then
        return {'BUSY'}
      end
      session.taken = session.taken + 1
    end
    -- A retry pays only for the time that it adds.
    local debt = debtOf(player) + PRICE * (now + duration - heldUntil)
    if debt > PRICE * SAVED_HOLDS * duration then
      return {'IN_DEBT'}
    end
    if address then
      local byAddress, member = prefix .. 'address:' .. address, id .. ' ' .. player
      if isCrowded(byAddress, member, tonumber(mostPerAddress)) then
        return {'CROWDED'}
      end
      note(byAddress, member, duration)
    end
    setDebt(player, debt)
    call('ZADD', prefix .. 'holds:' .. id, now + duration, player)
    note(byPlayer, id, duration)
    refreshOpen(id)
  end
  return {'HELD', session.line, tostring(session.taken)}
end

local function smallestFirst(family, terms)
  local keys, sizes = {}, {}
  for term in string.gmatch(terms, '[^\t]+') do
    local key = prefix .. family .. term
    keys[#keys + 1], sizes[key] = key, call('ZCARD', key)
  end
  table.sort(keys, function(a, b) return sizes[a] < sizes[b] end)
  return keys
end

local function alsoIn(key, ids)
  local kept = {}
  if #ids > 0 then
    for i, score in ipairs(call('ZMSCORE', key, unpack(ids))) do
      if score then
        kept[#kept + 1] = ids[i]
      end
    end
  end
  return kept
end

-- Answers {resume, line, taken, line, taken, ...}. If the budget ran out, resume is the id to go on after.
function operations.find(joinableOnly, terms, after, count)
  local onlyOpen, wanted = joinableOnly == 'true', tonumber(count)
  local keys = smallestFirst(onlyOpen and 'open:' or 'all:', terms)
  local answer, batch, looked = {''}, #keys == 1 and wanted or BATCH, 0
  while looked < BUDGET do
    local candidates = call('ZRANGE', keys[1], '(' .. after, '+', 'BYLEX', 'LIMIT', 0, batch)
    local ids = candidates
    for i = 2, #keys do
      ids = alsoIn(keys[i], ids)
    end
    for _, id in ipairs(ids) do
      local session = read(id)
      if session and (isOpen(session) or not onlyOpen) then
        answer[#answer + 1] = session.line
        answer[#answer + 1] = tostring(session.taken)
        if #answer > 2 * wanted then
          return answer
        end
      end
    end
    if #candidates < batch then
      return answer
    end
    after, looked = candidates[batch], looked + batch
  end
  answer[1] = after
  return answer
end

-- A write that changes nothing, so that a primary which has become a replica refuses searches too.
call('ZREM', prefix .. 'deadlines', '')
for _, id in ipairs(call('ZRANGE', prefix .. 'deadlines', '-inf', now, 'BYSCORE', 'LIMIT', 0, SWEEP)) do
  drop(id)
end
return operations[ARGV[2]](unpack(ARGV, 3, math.min(#ARGV, 9)))
