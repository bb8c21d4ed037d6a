-- For wrk: sends the targets that a file lists, in a cycle, and ends with a line of JSON.
local requests, position = {}, 0

function init(arguments)
  for target in io.lines(arguments[1]) do
    requests[#requests + 1] = wrk.format("GET", target)
  end
end

function request()
  position = position % #requests + 1
  return requests[position]
end

function done(summary, latency)
  for _, count in pairs(summary.errors) do
    if count > 0 then os.exit(1) end
  end
  print(string.format('{"perSecond": %f, "medianMillis": %f, "p99Millis": %f}',
    summary.requests * 1e6 / summary.duration, latency:percentile(50) / 1e3, latency:percentile(99) / 1e3))
end
