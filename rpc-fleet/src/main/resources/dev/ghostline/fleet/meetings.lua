-- What the meeting points of hosted games share; MeetingStore says what each operation means.
-- ARGV: the keys' prefix, the operation, its arguments. Time is Redis's own, in milliseconds.
-- An empty answer means no, or nothing.
--
--   claim:KEY  hash        owner, value
--   debt:KEY   string      when it will be paid off
--   box:ID     hash        a letter by its sender
--   posts      sorted set  the boxes that have mail, by the time of their last letter

local call, prefix = redis.call, ARGV[1]
local time = call('TIME')
local now = time[1] * 1000 + math.floor(time[2] / 1000)
local YES, NO = {'yes'}, {}

local operations = {}

function operations.claim(key, owner, value, life)
  key = prefix .. 'claim:' .. key
  if (call('HGET', key, 'owner') or owner) ~= owner then
    return NO
  end
  call('HSET', key, 'owner', owner, 'value', value)
  call('PEXPIRE', key, life)
  return YES
end

function operations.read(key)
  local value = call('HGET', prefix .. 'claim:' .. key, 'value')
  return value and {value} or NO
end

function operations.delete(key)
  call('DEL', prefix .. 'claim:' .. key)
  return NO
end

function operations.spend(key, cost, mostDebt)
  key = prefix .. 'debt:' .. key
  local debt = math.max(0, tonumber(call('GET', key) or 0) - now) + cost
  if debt > tonumber(mostDebt) then
    return NO
  elseif debt > 0 then
    call('SET', key, now + debt, 'PX', debt)
  else
    call('DEL', key)
  end
  return YES
end

function operations.post(box, sender, letter, life, mostLetters)
  local key, posts = prefix .. 'box:' .. box, prefix .. 'posts'
  local count = call('HLEN', key)
  if count >= tonumber(mostLetters) and call('HEXISTS', key, sender) == 0 then
    return {'FULL'}
  end
  local isNew = call('HSET', key, sender, letter) == 1
  if count == 0 then
    call('PEXPIRE', key, life)
  end
  call('ZREMRANGEBYSCORE', posts, '-inf', now - life)
  call('ZADD', posts, now, box)
  call('PEXPIRE', posts, life)
  return {isNew and 'NEW' or 'REPLACED'}
end

function operations.hasMail(box)
  return call('EXISTS', prefix .. 'box:' .. box) == 1 and YES or NO
end

function operations.collect(box)
  local key = prefix .. 'box:' .. box
  local letters = call('HVALS', key)
  call('DEL', key)
  call('ZREM', prefix .. 'posts', box)
  return letters
end

-- Answers {now, box, box, ...}. That very millisecond counts again, since it may not have been over.
function operations.postedSince(since)
  local boxes = call('ZRANGE', prefix .. 'posts', since, '+inf', 'BYSCORE')
  table.insert(boxes, 1, string.format('%.0f', now))
  return boxes
end

return operations[ARGV[2]](unpack(ARGV, 3))
