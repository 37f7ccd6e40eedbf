// Networks for the tests, and ways to give them to the page.

export const TOWNS = `town,lat,lon
Newcastle upon Tyne,54.978,-1.618
Middlesbrough,54.574,-1.235
York,53.960,-1.087
Leeds,53.801,-1.549
Bradford,53.796,-1.759
Kingston upon Hull,53.745,-0.336
Manchester,53.481,-2.243
Liverpool,53.408,-2.992
Stoke-on-Trent,53.003,-2.179
Wolverhampton,52.587,-2.129
Birmingham,52.486,-1.890
Peterborough,52.573,-0.241
London,51.507,-0.128
Southampton,50.910,-1.404`;

export const ROADS = `from,to,miles
Newcastle upon Tyne,Middlesbrough,39
Middlesbrough,York,50
Newcastle upon Tyne,Leeds,98
York,Leeds,25
York,Kingston upon Hull,38
Leeds,Kingston upon Hull,61
Leeds,Bradford,10
Bradford,Manchester,37
Leeds,Manchester,44
Manchester,Liverpool,34
Manchester,Stoke-on-Trent,43
Liverpool,Stoke-on-Trent,56
Stoke-on-Trent,Wolverhampton,35
Wolverhampton,Birmingham,16
Birmingham,Peterborough,86
Kingston upon Hull,Peterborough,104
Peterborough,London,85
Birmingham,London,120
London,Southampton,80
Birmingham,Southampton,135`;

export function networkLink(routes, settings = {}) {
  const query = new URLSearchParams({ family: "network", routes, ...settings });
  return `#solve?${query.toString().replaceAll("+", "%20")}`;
}

export function choose(page, name, content) {
  const file = { name, mimeType: "application/octet-stream", buffer: Buffer.from(content) };
  return page.getByLabel("Or drop a file").setInputFiles(file);
}

/** The SVG that the drawing shows now. */
export async function drawn(page) {
  const source = await page.locator(".tree img").getAttribute("src");
  return decodeURIComponent(source.slice(source.indexOf(",") + 1));
}
