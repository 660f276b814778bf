<h1>Since ${shop.opened.year?c}, a ${shop.opened.plusDays(1).dayOfWeek}</h1>
